#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)

packages=(@@PACKAGES@@)
if ((${#packages[@]})) && ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
fi

tools=(@@TOOLS@@)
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
