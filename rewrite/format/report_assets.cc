// The report's style sheet and script. Without the script, the page lists all its steps at once.

#include "rewrite/format/html.h"

namespace graft::internal {

constexpr std::string_view kReportStyle = R"css(
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --panel: #fff; --ink: #1d232b; --muted: #626c7a; --rule: #dde1e7;
  --accent: #2b62c9; --chosen: #e8effc;
  --removed: #fdebec; --removed-ink: #b3262f; --added: #e4f6e9; --added-ink: #1b7537;
  --modified: #fdf4dc; --modified-ink: #8a6200;
  --mono: ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #14171c; --panel: #1c2027; --ink: #e2e6ec; --muted: #97a1af; --rule: #323943;
    --accent: #7fa9f7; --chosen: #25324a;
    --removed: #3d2226; --removed-ink: #f5969c; --added: #1c3425; --added-ink: #7ed69a;
    --modified: #39311a; --modified-ink: #e6c365;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 14px/1.5 system-ui, sans-serif; }
header {
  position: sticky; top: 0; z-index: 2; display: flex; flex-wrap: wrap; gap: 4px 24px;
  align-items: baseline; justify-content: space-between; padding: 12px 24px;
  background: var(--panel); border-bottom: 1px solid var(--rule);
}
nav { display: flex; gap: 20px; }
main { max-width: 1400px; margin: auto; padding: 0 24px; }
footer { padding: 32px; text-align: center; color: var(--muted); }
section, article { scroll-margin-top: 64px; }
h1 { margin: 0; font-size: 17px; overflow-wrap: anywhere; }
h2 { margin: 32px 0 8px; font-size: 18px; }
h3 { margin: 12px 0 0; font: 600 14px var(--mono); overflow-wrap: anywhere; }
p { margin: 4px 0 10px; overflow-wrap: anywhere; }
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; }
u { background: var(--modified); text-decoration: underline dotted var(--modified-ink); text-underline-offset: 3px; }
code, pre, .lines, .comparison td, .steps li, svg { font: 12px/1.6 var(--mono); }
.muted, .kept { color: var(--muted); }
.removed { background: var(--removed); }
.added { background: var(--added); }
.modified { background: var(--modified); }
.panel, .tiles div { background: var(--panel); border: 1px solid var(--rule); border-radius: 8px; }
.scroll { max-height: 75vh; overflow: auto; }
.error {
  margin: 24px 0 0; padding: 12px 16px; border-radius: 8px; overflow: auto;
  background: var(--removed); color: var(--removed-ink);
}
.tiles {
  display: grid; grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); gap: 12px;
  margin-top: 24px;
}
.tiles div { padding: 12px 16px; color: var(--muted); }
.tiles b { display: block; font-size: 22px; color: var(--ink); }
table { width: 100%; border-collapse: collapse; }
th {
  position: sticky; top: 0; padding: 6px 10px; text-align: left; white-space: nowrap;
  background: var(--panel); box-shadow: 0 1px var(--rule);
}
.comparison { table-layout: fixed; }
.comparison .line { width: 64px; }
.comparison td { padding: 0 10px; vertical-align: top; white-space: pre-wrap; overflow-wrap: anywhere; }
.comparison td:nth-child(odd) { padding: 0 8px 0 0; text-align: right; color: var(--muted); user-select: none; }
.comparison td:nth-child(3) { border-left: 1px solid var(--rule); }
.comparison .none { background: var(--page); }
.comparison .gap td, li.gap { padding: 3px; text-align: center; background: var(--page); color: var(--muted); }
.steps { display: grid; grid-template-columns: 260px minmax(0, 1fr); overflow: hidden; }
.steps ol {
  position: relative; height: 0; min-height: max(100%, 420px); margin: 0; padding: 0;
  list-style: none; overflow: auto; border-right: 1px solid var(--rule);
}
.steps li a {
  display: block; padding: 3px 10px; color: inherit; white-space: nowrap; overflow: hidden;
  text-overflow: ellipsis;
}
.steps li span { display: inline-block; min-width: 3ch; margin-right: 10px; text-align: right; color: var(--muted); }
.steps li a[aria-current] { background: var(--chosen); box-shadow: inset 3px 0 var(--accent); }
.steps > div { padding: 4px 20px 16px; }
.buttons { float: right; margin-top: 10px; }
button {
  margin-left: 8px; padding: 4px 12px; font: inherit; color: inherit; cursor: pointer;
  background: var(--panel); border: 1px solid var(--rule); border-radius: 6px;
}
button:disabled { opacity: .4; cursor: default; }
.lines { clear: both; border: 1px solid var(--rule); border-radius: 6px; overflow: hidden; }
.lines div { padding: 1px 10px; white-space: pre-wrap; overflow-wrap: anywhere; }
.graphs { display: flex; flex-wrap: wrap; gap: 16px; margin-top: 16px; }
figure { flex: 1 1 260px; margin: 0; padding: 10px; text-align: center; background: var(--page); border-radius: 6px; }
figcaption { margin-bottom: 8px; color: var(--muted); }
figure svg { max-width: 100%; height: auto; font-size: 11.5px; }
path { fill: none; stroke: var(--muted); stroke-width: 1.2; }
rect { fill: var(--panel); stroke: var(--muted); }
text { fill: var(--ink); text-anchor: middle; }
text.detail { fill: var(--muted); }
g.value rect { stroke-dasharray: 3 2; }
g.removed rect { fill: var(--removed); stroke: var(--removed-ink); }
g.added rect { fill: var(--added); stroke: var(--added-ink); }
g.modified rect { fill: var(--modified); stroke: var(--modified-ink); }
.coverage td { padding: 4px 10px; border-top: 1px solid var(--rule); white-space: nowrap; }
.coverage td:first-child { font: 12px var(--mono); }
.number { text-align: right; font-variant-numeric: tabular-nums; }
.bar { height: 8px; background: var(--accent); border-radius: 2px; }
.when { display: block; border-bottom: 1px solid var(--rule); }
.when path { stroke: var(--accent); stroke-width: 2; }
.badge { padding: 1px 8px; font-size: 12px; border-radius: 10px; background: var(--modified); color: var(--modified-ink); }
@media (max-width: 720px) {
  main { padding: 0 12px; }
  .comparison .line { width: 36px; }
  .steps { grid-template-columns: minmax(0, 1fr); }
  .steps ol { height: auto; min-height: 0; max-height: 140px; border: 0; border-bottom: 1px solid var(--rule); }
}
)css";

constexpr std::string_view kReportScript = R"js(
const links = [...document.querySelectorAll('.steps li a')];
const articles = [...document.querySelectorAll('article')];
const previous = document.getElementById('previous'), next = document.getElementById('next');
let current = 0;
function show(index) {
  if (!links[index]) return;
  articles[current].hidden = true;
  links[current].removeAttribute('aria-current');
  current = index;
  articles[current].hidden = false;
  links[current].setAttribute('aria-current', 'step');
  previous.disabled = current == 0;
  next.disabled = current == links.length - 1;
  const list = links[current].closest('ol'), top = links[current].offsetTop;
  if (top < list.scrollTop || top > list.scrollTop + list.clientHeight - 30) {
    list.scrollTop = top - list.clientHeight / 2;
  }
}
function follow(hash) {
  const index = links.findIndex(link => link.hash == hash);
  show(index);
  return index >= 0;
}
if (links.length) {
  articles.forEach(article => article.hidden = true);
  previous.parentNode.hidden = false;
  previous.onclick = () => show(current - 1);
  next.onclick = () => show(current + 1);
  onkeydown = event => {
    if (event.key == 'ArrowLeft') show(current - 1);
    if (event.key == 'ArrowRight') show(current + 1);
  };
  onclick = event => {
    const link = event.target.closest('a');
    if (!link || !follow(link.hash)) return;
    event.preventDefault();
    if (!link.closest('ol')) document.getElementById('steps').scrollIntoView();
  };
  show(0);
  if (follow(location.hash)) document.getElementById('steps').scrollIntoView();
}
)js";

}  // namespace graft::internal
