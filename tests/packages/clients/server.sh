#!/usr/bin/env bash
# A session written against the first release of graft-lsp. It must pass with every later one, so add
# to it and change nothing.
set -euo pipefail
trap 'echo "server.sh:$LINENO failed" >&2' ERR

send() {
  local body="{\"jsonrpc\": \"2.0\", $1}"
  printf 'Content-Length: %d\r\n\r\n%s' ${#body} "$body"
}
{
  send '"id": 1, "method": "initialize", "params": {"capabilities": {}}'
  send '"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "file:///a.pdll",
    "languageId": "pdll", "version": 1, "text": "Pattern => erase x;"}}'
  send '"id": 2, "method": "shutdown"'
  send '"method": "exit"'
} | graft-lsp -I examples --pdll-compilation-database=none.yml | grep "'x' is not declared" >/dev/null
