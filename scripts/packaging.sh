# shellcheck shell=bash
# Sourced by the scripts that build an archive. It runs on macOS's tools as well as on GNU's.

package_version() {
    cargo pkgid --locked | sed 's/.*[#@]//'
}

# Copies the manual and every licence to the folder $1. Further arguments go to `cargo tree`.
copy_docs_and_licences() {
    local docs=$1
    shift
    mkdir -p "$docs/third-party/fonts"
    cp -R README.md LICENSE docs "$docs"
    cp assets/fonts/*-OFL.txt "$docs/third-party/fonts"

    # Each crate that is built in, with its terms and every notice that it ships.
    local package licence repository crate version sources notices
    cargo tree --locked --edges normal --prefix none --format '{p}|{l}|{r}' "$@" | sed 's/ (\*)$//' | sort -u |
        while IFS='|' read -r package licence repository; do
            read -r crate version _ <<<"$package"
            [[ $crate == sand-bingo ]] && continue
            printf '%s %s: %s %s\n' "$crate" "$version" "${licence:?$crate names no licence}" "$repository"
            sources=("${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$crate-${version#v}")
            notices=$docs/third-party/$crate-${version#v}
            mkdir -p "$notices"
            find "${sources[0]}" -maxdepth 2 -type f \( -iname 'licen[cs]e*' -o -iname 'unlicense*' \
                -o -iname 'copying*' -o -iname 'copyright*' -o -iname 'notice*' \) -exec cp -f {} "$notices" \;
        done >"$docs/third-party/CRATES.txt"
    find "$docs/third-party" -type d -empty -delete
}
