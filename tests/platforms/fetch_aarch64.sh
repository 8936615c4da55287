#!/bin/sh
# fetch_aarch64.sh FOLDER PYTHON: unpacks Debian's arm64 CPython and the tests' wheels into FOLDER, and writes
# FOLDER/python, which runs it under qemu. It needs no root and installs nothing. PYTHON is this machine's, with pip.
set -eu
rm -rf "$1/root" "$1/site"
mkdir -p "$1/apt/lists/partial" "$1/apt/archives/partial"
folder=$(realpath "$1")
python=$2

private_apt() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State="$folder/apt" \
        -o Dir::State::status=/dev/null -o Dir::Cache="$folder/apt" -o Debug::NoLocking=1 "$@"
}
private_apt update
private_apt install --download-only --no-install-recommends --yes python3-minimal libpython3-dev libstdc++6
for package in "$folder"/apt/archives/*.deb; do dpkg -x "$package" "$folder/root"; done
rm -r "$folder/apt"

version=$(readlink "$folder/root/usr/bin/python3" | sed 's/^python//')
ln -sfn "root/usr/include/python$version" "$folder/include"
"$python" -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"], sep="\n")' |
    "$python" -m pip install --quiet --target "$folder/site" --python-version "$version" --only-binary :all: \
        --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 --requirement /dev/stdin pytest hypothesis

# Written last, as it tells make that all is here. With -0, sys.executable is this script, so tests can start it.
cat > "$folder/python" <<END
#!/bin/sh
export PYTHONHOME="$folder/root/usr" PYTHONPATH="$folder/site\${PYTHONPATH:+:\$PYTHONPATH}"
exec qemu-aarch64 -cpu cortex-a72 -L "$folder/root" -0 "$folder/python" "$folder/root/usr/bin/python3" "\$@"
END
chmod +x "$folder/python"
