# Web pages are marked in a browser. Ubuntu's own Chromium is a snap, which does not run in a container.
if ! command -v chromium google-chrome-stable >/dev/null; then
    apt-get update
    if grep -q '^ID=debian' /etc/os-release; then
        browser=chromium
    else
        browser=$(mktemp --suffix .deb)
        apt-get install -y curl ca-certificates
        curl -fsSL -o "$browser" https://dl.google.com/linux/direct/google-chrome-stable_current_amd64.deb
    fi
    DEBIAN_FRONTEND=noninteractive apt-get install -y "$browser" fonts-dejavu-core
fi

