// The table of candidates. Only one page of rows is ever in the document, so their number hardly matters.
// `columns` is a list of {name, description, main, numeric, exact, values}.

const PAGE = 15;
const COMPARISONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
};

const element = (id) => document.getElementById(id);
const columnNamed = (name) => columns.findLast((column) => column.name.toLowerCase() === name.toLowerCase());
const allRows = columns[0].values.map((_, row) => row);
const texts = columns.filter((column) => !column.numeric);
const searchable = allRows.map((row) => texts.map((column) => column.values[row]).join("\n").toLowerCase());
const onFrontier = (row) => columnNamed("pareto_mdensity")?.values[row] === 1;
const collator = new Intl.Collator("en", { numeric: true });
const state = { sort: columnNamed(element("table").dataset.sort), descending: true, first: 0, rows: [] };

// A term is a condition on a column, such as nf1>0.5 or algorithm=leiden, or else a word to find in any text.
function predicate(term) {
  const [, name, operator, value] = term.match(/^([^<>=!]+)(<=|>=|!=|<|>|=)(.+)$/) ?? [];
  const column = name && columnNamed(name);
  if (!column) return (row) => searchable[row].includes(term);
  const compare = COMPARISONS[operator];
  if (column.numeric) return (row) => compare(column.values[row], Number(value));
  return (row) => compare(column.values[row].toLowerCase(), value);
}

// Undefined values come last in either direction.
function order(a, b) {
  const [x, y] = [state.sort.values[a], state.sort.values[b]];
  if (Number.isNaN(x) || Number.isNaN(y)) return Number.isNaN(x) - Number.isNaN(y);
  const difference = state.sort.numeric ? (x > y) - (x < y) : collator.compare(x, y);
  return state.descending ? -difference : difference;
}

function select() {
  const filter = element("filter").value.toLowerCase().replace(/(?<=\w)\s+(<=|>=|!=|<|>|=)\s*(?=[-\d.])/g, "$1");
  const predicates = filter.split(/\s+/).filter(Boolean).map(predicate);
  if (element("frontier-only").checked) predicates.push(onFrontier);
  state.rows = allRows.filter((row) => predicates.every((holds) => holds(row)));
  if (state.sort) state.rows.sort(order);
  turnTo(0);
}

function format(column, value) {
  if (Number.isNaN(value)) return "–";
  if (column.exact || !column.numeric) return String(value);
  column.whole ??= column.values.every((other) => Number.isInteger(other) || Number.isNaN(other));
  return column.whole || Math.abs(value) >= 1e4 ? Math.round(value).toLocaleString("en") : value.toPrecision(4);
}

function create(tag, properties, children = []) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function heading(column) {
  const onclick = () => {
    state.descending = state.sort === column ? !state.descending : column.numeric;
    state.sort = column;
    select();
    element("table").querySelector("th[aria-sort] button").focus();
  };
  const button = create("button", { title: column.description, onclick }, [column.name]);
  const cell = create("th", { className: column.numeric ? "number" : "" }, [button]);
  if (state.sort === column) cell.setAttribute("aria-sort", state.descending ? "descending" : "ascending");
  return cell;
}

function line(row, shown) {
  const error = columnNamed("error").values[row];
  const cells = shown.map((column) =>
    create("td", { className: column.numeric ? "number" : "" }, [format(column, column.values[row])]),
  );
  const className = error ? "failed" : onFrontier(row) ? "on-frontier" : "";
  return create("tr", { className, title: error || columnNamed("candidate").values[row] }, cells);
}

function turnTo(first) {
  state.first = first;
  const shown = columns.filter((column) => column.main || element("all-columns").checked);
  const page = state.rows.slice(first, first + PAGE);
  element("table").tHead.replaceChildren(create("tr", {}, shown.map(heading)));
  element("table").tBodies[0].replaceChildren(...page.map((row) => line(row, shown)));
  element("previous").disabled = first === 0;
  element("next").disabled = first + PAGE >= state.rows.length;
  const [from, to, of] = [first + 1, first + page.length, state.rows.length].map((n) => n.toLocaleString("en"));
  element("position").textContent = page.length ? `${from} to ${to} of ${of}` : "No candidate fits the filter";
}

element("filter").oninput = select;
element("frontier-only").onchange = select;
element("all-columns").onchange = () => turnTo(state.first);
element("previous").onclick = () => turnTo(state.first - PAGE);
element("next").onclick = () => turnTo(state.first + PAGE);
select();
