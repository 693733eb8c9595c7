# What the scripts here share. Each installs graft in a new folder, $work, and uses it from there.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
cp -r "$root/examples" "$root/tests/packages/clients" "$work"
cd "$work"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Standard input must be the folding example, rewritten.
expect_folded() {
  diff -u clients/folded.mlir - || fail "$1 did not fold the example"
}

# Unpacks //:dist to the given folder.
unpack_archive() {
  (cd "$root" && tools/bazel build --noshow_progress //:dist)
  mkdir -p "$1"
  tar -xzf "$root/bazel-bin/tools/dist/graft.tar.gz" -C "$1" --strip-components=1
}

# Commits the files of the checkout, as they are now, to the branch `main` of $work/graft.
make_repository() {
  mkdir graft
  git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --null --ignore-failed-read -T - -c | tar -C graft -x
  git -C graft init -q -b main
  git -C graft add -A
  git -C graft -c user.name=test -c user.email=test@localhost commit -qm "A copy of the checkout"
}

# The given programs and libraries must load nothing from outside $work but the C and C++ runtimes.
expect_self_contained() {
  local needed
  needed=$(ldd "$@" | grep '=>')
  if grep -vE "=> $work/|\s(libc|libm|libstdc\+\+|libgcc_s)\.so" <<<"$needed"; then
    fail "$* needs the above"
  fi
}
