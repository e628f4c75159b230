# shellcheck shell=bash
# Sourced by the other scripts: finds what is missing, and installs it where it knows how.

# What to look for, then the package that has it for apt, dnf and pacman.
PACKAGES='
program:cc                    gcc,libc6-dev        gcc                   gcc
program:pkg-config            pkg-config           pkgconf-pkg-config    pkgconf
headers:alsa                  libasound2-dev       alsa-lib-devel        alsa-lib
headers:libudev               libudev-dev          systemd-devel         systemd-libs
program:stockfish             stockfish            stockfish             stockfish
program:spirv-val             spirv-tools          spirv-tools           spirv-tools
program:shellcheck            shellcheck           ShellCheck            shellcheck
program:weston                weston               weston                weston
program:Xvfb                  xvfb                 xorg-x11-server-Xvfb  xorg-server-xvfb
program:xdotool               xdotool              xdotool               xdotool
program:montage               imagemagick          ImageMagick           imagemagick
program:gifsicle              gifsicle             gifsicle              gifsicle
program:rsvg-convert          librsvg2-bin         librsvg2-tools        librsvg
program:icotool               icoutils             icoutils              icoutils
program:zip                   zip                  zip                   zip
program:unzip                 unzip                unzip                 unzip
program:xclip                 xclip                xclip                 xclip
program:openbox               openbox              openbox               openbox
program:node                  nodejs               nodejs                nodejs
program:npm                   npm                  nodejs-npm            npm
program:chromium              chromium             chromium              chromium
program:wine                  wine,wine64          wine                  wine
program:x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32 mingw64-gcc    mingw-w64-gcc
library:libvulkan.so.1        libvulkan1           vulkan-loader         vulkan-icd-loader
library:libX11-xcb.so.1       libx11-xcb1          libX11-xcb            libx11
library:libXcursor.so.1       libxcursor1          libXcursor            libxcursor
library:libXi.so.6            libxi6               libXi                 libxi
library:libxkbcommon-x11.so.0 libxkbcommon-x11-0   libxkbcommon-x11      libxkbcommon-x11
library:libxkbcommon.so.0     libxkbcommon0        libxkbcommon          libxkbcommon
library:libwayland-client.so.0 libwayland-client0  libwayland-client     wayland
library:libEGL.so.1           libegl1              libglvnd-egl          libglvnd
library:libEGL_mesa.so.0      libegl-mesa0         mesa-libEGL           mesa
dri:swrast                    libgl1-mesa-dri      mesa-dri-drivers      mesa
layer:khronos_validation      vulkan-validationlayers vulkan-validation-layers vulkan-validation-layers
driver:any                    mesa-vulkan-drivers  mesa-vulkan-drivers   vulkan-swrast
driver:lvp                    mesa-vulkan-drivers  mesa-vulkan-drivers   vulkan-swrast
driver:swiftshader            chromium-common      chromium-common       chromium
'
# shellcheck disable=SC2034 # used by the scripts that source this one
{
    BUILD_NEEDS=(program:cc program:pkg-config headers:alsa headers:libudev)
    X11_NEEDS=(library:libX11-xcb.so.1 library:libXcursor.so.1 library:libXi.so.6 library:libxkbcommon-x11.so.0)
    WAYLAND_NEEDS=(library:libwayland-client.so.0 library:libxkbcommon.so.0)
    WEB_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/sand-bingo/web
}

say() { printf '%s\n' "$*" >&2; }

# Prints the path of the file that makes Vulkan load SwiftShader, which comes with Chromium.
swiftshader_manifest() {
    compgen -G '/usr/lib*/chromium*/vk_swiftshader_icd.json' | head -1 | grep .
}

has() {
    local name=${1#*:}
    case $1 in
        program:*) PATH=$PATH:/usr/games command -v "$name" >/dev/null ;;
        headers:*) pkg-config --exists "$name" 2>/dev/null ;;
        dri:*) compgen -G "/usr/lib*/dri/$name*" >/dev/null || compgen -G "/usr/lib/*/dri/$name*" >/dev/null ;;
        layer:*) compgen -G "/usr/share/vulkan/explicit_layer.d/*$name.json" >/dev/null ;;
        library:*) [[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) == *"$name "* ]] ;;
        driver:swiftshader) swiftshader_manifest >/dev/null ;;
        driver:*)
            [[ $name == any ]] && name=
            compgen -G "/usr/share/vulkan/icd.d/$name*.json" >/dev/null ||
                compgen -G "/etc/vulkan/icd.d/$name*.json" >/dev/null
            ;;
    esac
}

# Installs those of its arguments that are missing. Fails if it cannot, or may not.
install_missing() {
    [[ $(uname -s) == Linux ]] || return 0
    local need missing=()
    for need in "$@"; do has "$need" || missing+=("$need"); done
    ((${#missing[@]})) || return 0

    local column install
    if has program:apt-get; then column=2 install=(apt-get install -y --no-install-recommends)
    elif has program:dnf; then column=3 install=(dnf install -y)
    elif has program:pacman; then column=4 install=(pacman -S --needed --noconfirm)
    else
        say "Install these with your package manager: ${missing[*]}"
        return 1
    fi
    local packages
    for need in "${missing[@]}"; do
        IFS=, read -ra packages < <(awk -v need="$need" -v column=$column '$1 == need { print $column }' <<<"$PACKAGES")
        install+=("${packages[@]}")
    done

    local as_root=(env DEBIAN_FRONTEND=noninteractive) answer=${SAND_BINGO_INSTALL:-}
    if [[ $(id -u) != 0 ]]; then
        say "Some system packages are missing. This installs them:"
        say "  sudo ${install[*]}"
        [[ -t 0 && -z $answer ]] && read -rp "Run it now? [y/N] " answer
        [[ $answer == [yY]* ]] || return 1
        as_root=(sudo "${as_root[@]}")
    fi
    if ((column == 2)); then
        "${as_root[@]}" apt-get update -qq >&2 || say "Could not refresh the package lists; trying the old ones."
    fi
    "${as_root[@]}" "${install[@]}" >&2
}

require_rust() {
    has program:cargo || PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
    local minor
    minor=$(cargo --version 2>/dev/null | cut -d. -f2) || true
    ((${minor:-0} >= 95)) && return
    say "This needs Rust 1.95 or later. Get it from https://rustup.rs, then run this again."
    exit 1
}

has_wasm_target() {
    [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]]
}

# Puts a Rust that builds WebAssembly on the PATH: the one that is there, or else conda-forge's.
require_wasm_target() {
    has_wasm_target && return
    local version=1.96.0
    local prefix=$WEB_CACHE/rust-$version
    if [[ ! -d $prefix/lib/rustlib/wasm32-unknown-unknown ]]; then
        has program:rustup && rustup target add wasm32-unknown-unknown && has_wasm_target && return
        if ! has program:micromamba; then
            say "This needs Rust's wasm32-unknown-unknown target. Install it with rustup or your package manager."
            exit 1
        fi
        # With its dependencies it would bring a C compiler and a sysroot of its own.
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge --no-deps \
            {rust,rust-std-wasm32-unknown-unknown,"rust-std-$(rustc --print host-tuple)"}=$version >&2
    fi
    PATH=$prefix/bin:$PATH
}
