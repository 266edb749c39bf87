# Installs the tools that `run` and `release` need, on Debian or Ubuntu for x86-64, and says how to call them.
# Debian's packages go into the system, and all else into target/tools.

tools=$PWD/target/tools

# debian COMMAND_OR_FILE:PACKAGE... installs each package whose command or file is missing.
debian() {
  local missing=() as_root=() pair
  for pair; do
    command -v "${pair%%:*}" >/dev/null || compgen -G "${pair%%:*}" >/dev/null || missing+=("${pair#*:}")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# conda NAME ARGUMENT... installs packages in $tools/NAME.
conda() {
  [[ -d $tools/$1/conda-meta ]] || micromamba create -q -y -p "$tools/$1" -c conda-forge "${@:2}"
}

# with_rust NAME COMMAND... runs a command with the Rust in $tools/NAME.
with_rust() {
  PATH=$tools/$1/bin:$python:$PATH CARGO_TARGET_DIR=$tools/$1/target "${@:2}"
}

# for_mingw COMMAND... runs a build for x86_64-pc-windows-gnu, whose standard library comes only as source.
for_mingw() {
  RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std with_rust cross "$@"
}

debian cc:gcc node:nodejs npm:npm python3:python3 x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64
python3 -c 'import ensurepip' 2>/dev/null || debian :python3-venv

cross_version=1.94.0
cross_packages=("rust=$cross_version" "rust-src=$cross_version")
for target in wasm32-unknown-unknown aarch64-unknown-linux-gnu {aarch64,x86_64}-apple-darwin x86_64-pc-windows-msvc; do
  cross_packages+=("rust-std-$target=$cross_version")
done
conda cross "${cross_packages[@]}"

python=$tools/python/bin
python3 -m venv "$tools/python"
"$python/pip" install -q maturin==1.17.3 mypy==2.5.0 pytest==9.2.0 ruff==0.17.8 ziglang==0.15.2
