# shellcheck shell=sh
# What the scripts share. Set `top` to the project's folder first. Everything is said on standard
# error, and standard input is left alone, so that both are free for the program.
: "${top:?}"
cache=${XDG_CACHE_HOME:-${HOME-}/.cache}/gamecalc

say() {
    printf '%s\n' "$*" >&2
}

has() {
    command -v "$1" >/dev/null
}

# Shows the command's output only if it fails.
quietly() {
    output=$("$@" 2>&1 </dev/null) || {
        say "$output"
        return 1
    }
}

# Whether the machine has what this Debian package gives, however it was installed.
has_package() {
    case $1 in
    gcc) has "${CC:-cc}" ;;
    libc6-dev) echo '#include <stdio.h>' | "${CC:-cc}" -E - >/dev/null 2>&1 ;;
    nodejs) has node ;;
    ninja-build) has ninja || has make ;;
    libgmp-dev) pkg-config --exists gmp 2>/dev/null ;;
    libutf8proc-dev) pkg-config --exists libutf8proc 2>/dev/null ;;
    libcmocka-dev) pkg-config --exists cmocka 2>/dev/null ;;
    *) has "$1" || dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed' ;;
    esac
}

# Installs those of the packages that are missing.
need() {
    missing=
    for package; do
        has_package "$package" || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    if ! has apt-get || ! has "${as_root:-env}"; then
        say "Please install these packages (as Debian names them), then run this again:$missing"
        return 1
    fi
    say "Installing missing packages with ${as_root:+sudo }apt-get:$missing"
    # One unreachable source fails the update, though the others may have all that is needed.
    quietly $as_root apt-get update || true
    # shellcheck disable=SC2086 # one word for each package
    quietly $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends $missing
}

need_build_packages() {
    need gcc libc6-dev cmake ninja-build flex bison pkg-config libgmp-dev libutf8proc-dev "$@"
}

# The page's libraries and tools, at the versions in the lock file.
need_node_modules() {
    need nodejs npm
    if ! cmp -s "$top/web/package-lock.json" "$top/web/node_modules/.installed"; then
        say "Installing the page's packages with npm"
        quietly npm ci --prefix "$top/web"
        cp "$top/web/package-lock.json" "$top/web/node_modules/.installed"
    fi
}

# Prints the folder of the conda-forge package, having installed it if need be.
conda_package() {
    prefix=$cache/$(echo "$1" | tr -d =)
    if [ ! -f "$prefix/.complete" ]; then
        if ! has micromamba; then
            say "Please install micromamba, which fetches $1 from conda-forge, then run this again."
            return 1
        fi
        say "Installing $1 in $cache"
        rm -rf "$prefix"
        quietly micromamba create --yes --prefix "$prefix" --channel conda-forge "$1" || return 1
        touch "$prefix/.complete"
    fi
    echo "$prefix"
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# configure FOLDER [CMAKE OPTION]...
configure() {
    folder=$1
    shift
    if [ ! -f "$folder/CMakeCache.txt" ] && has ninja; then
        set -- -G Ninja "$@"
    fi
    quietly cmake -S "$top" -B "$folder" "$@"
}

# build FOLDER [BUILD OPTION]...
build() {
    quietly cmake --build "$@" --parallel "$(cores)"
}
