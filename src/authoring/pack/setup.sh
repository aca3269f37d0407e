#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)

packages=(@@PACKAGES@@)
if ((${#packages[@]})) && ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
    apt-get update
    # Racket draws with libraries that its package only recommends.
    DEBIAN_FRONTEND=noninteractive apt-get install -y --install-recommends "${packages[@]}"
fi

@@BROWSER@@tools=(@@TOOLS@@)
for tool in "${tools[@]}"; do
    if ! command -v "$tool" >/dev/null; then
        echo "The suite needs $tool. Pack it again with --package and the name of the package that has it." >&2
        exit 1
    fi
done

chmod +x "$source/playmark"
if ! "$source/playmark" --version; then
    echo "This playmark does not run here. Choose a newer base image, or pack with --binary and one built for this." >&2
    exit 1
fi

# Mark one case and each check on empty files. They fail, but the machine must not.
trial=$(mktemp -d)
trap 'rm -rf "$trial"' EXIT
files=(@@FILES@@)
for file in "${files[@]:-empty.txt}"; do
    mkdir -p "$(dirname "$trial/work/$file")"
    echo >"$trial/work/$file"
done
status=0
XDG_CACHE_HOME=$trial/cache "$source/playmark" check "$source/suite" --submission "$trial/work" --show-hidden \
    @@FILTERS@@ >"$trial/log" 2>&1 || status=$?
if ((status > 1)); then
    cat "$trial/log" >&2
    echo "The suite cannot be marked here. If something is missing, pack it again with --package." >&2
    exit 1
fi
echo "A trial submission was marked, so the autograder is ready."
