-- Asks the server about rules.pdll, as a user of Neovim would.
vim.cmd.edit("rules.pdll")
assert(vim.wait(20000, function() return #vim.diagnostic.get(0) > 0 end), "no diagnostics")
local errors = vim.diagnostic.get(0)
assert(#errors == 1 and errors[1].message:find("did you mean 'Zero'"), vim.inspect(errors))

local function ask(method, line, character)
  local params = {
    textDocument = vim.lsp.util.make_text_document_params(),
    position = { line = line, character = character },
  }
  local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 20000))
  return reply.result
end

-- Mends the name, after a character of two bytes and one UTF-16 unit.
local column = vim.fn.getline(2):find("Zeroo") - 1
vim.api.nvim_buf_set_text(0, 1, column, 1, column + 5, { "Zero" })
assert(vim.wait(20000, function() return #vim.diagnostic.get(0) == 0 end), "the error stays")
local definition = ask("definition", 1, column)[1]
assert(definition.uri:find("include/zero.pdll$"), vim.inspect(definition))

vim.api.nvim_buf_set_lines(0, 2, 2, true, { "Pattern => erase op<stablehlo.tra" })
local labels = vim.tbl_map(function(item) return item.label end, ask("completion", 2, 33).items)
assert(vim.tbl_contains(labels, "stablehlo.transpose"), vim.inspect(labels))
print("Neovim gets diagnostics, a definition and a completion.\n")
