// The HTML report. Everything from the project reaches the page through el(), and so as text.
const report = JSON.parse(document.getElementById("data").textContent);
const PAGE_ROWS = 200;

function el(spec, properties = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.flat().filter((child) => child !== false && child !== undefined));
  return element;
}

function styled(element, style) {
  Object.assign(element.style, style);
  return element;
}

const number = (value) => value.toLocaleString("en");
const times = (value) => `${value.toFixed(2)}×`;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const lastName = (path) => path.slice(path.lastIndexOf("/") + 1);
const holds = (text, part) => text.toLowerCase().includes(part.toLowerCase());
const breakable = (path) => path.split(/(?<=\/)/).flatMap((part) => [part, el("wbr")]);
const link = (text, onclick) => el("button.link", { onclick }, text);
const card = (title, ...children) => el("section.card", {}, el("h3", {}, title), ...children);
const notes = (texts) => texts.map((text) => el("div.note", {}, text));
const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? el("code", {}, part) : part));
const figures = (pairs) =>
  el("div.figures", {}, pairs.map(([value, label]) => el("div.card", {}, el("b", {}, value), el("span.soft", {}, label))));

/** Buttons of which one is pressed. */
function choice(labels, pressed, choose) {
  const press = (chosen) => buttons.forEach((button, index) => (button.ariaPressed = index === chosen));
  const buttons = labels.map((label, index) => el("button", { onclick: () => (press(index), choose(index)) }, label));
  press(pressed);
  return el("div.choice", {}, buttons);
}

/** Fills `parent` with a page of rows, and returns the button that adds the next. */
function paged(parent, items, rowOf) {
  const more = el("button.more", {
    onclick() {
      parent.append(...items.slice(parent.children.length, parent.children.length + PAGE_ROWS).map(rowOf));
      more.textContent = `Show more of the other ${number(items.length - parent.children.length)}`;
      more.hidden = parent.children.length === items.length;
    },
  });
  parent.replaceChildren();
  more.onclick();
  return more;
}

// Pictures. A state is a sheet of tiles, and for each draw the places at which its tiles go.

async function sheetOf(state) {
  const image = el("img", { src: `data:image/png;base64,${state.sheet}` });
  await new Promise((resolve) => (image.onload = image.onerror = resolve));
  return image;
}

const blankFor = (state) => el("canvas", { width: state.width, height: state.height });

function drawTiles(context, state, sheet, pairs, tint) {
  const side = report.tile;
  const corner = (place, width) => {
    const across = Math.ceil(width / side);
    return [(place % across) * side, Math.floor(place / across) * side];
  };
  const scratch = tint && el("canvas", { width: state.width, height: state.height }).getContext("2d");
  for (let at = 0; at < pairs.length; at += 2) {
    const [from, to] = [corner(pairs[at + 1], sheet.width), corner(pairs[at], state.width)];
    (scratch || context).drawImage(sheet, ...from, side, side, ...to, side, side);
  }
  if (scratch && pairs.length) {
    Object.assign(scratch, { globalCompositeOperation: "source-atop", globalAlpha: 0.8, fillStyle: tint });
    scratch.fillRect(0, 0, state.width, state.height);
    context.drawImage(scratch.canvas, 0, 0);
  }
}

/** Shows the first `count` draws. */
function paint(canvas, state, sheet, view = "Picture", count = state.batches.length) {
  const context = canvas.getContext("2d");
  context.clearRect(0, 0, state.width, state.height);
  if (view === "Overdraw") {
    drawTiles(context, state, sheet, state.heat);
    return canvas;
  }
  state.batches.slice(0, count).forEach((batch) => {
    drawTiles(context, state, sheet, batch.tiles, view === "Batches" && batch.tiles.length > 0 && batch.color);
  });
  if (view === "Batches") {
    // Outlines show the graphics that are clear, and so have no tiles.
    for (const node of state.nodes.filter((node) => node.batches[0] < count)) {
      context.strokeStyle = state.batches[node.batches[0]].color;
      context.strokeRect(...node.box);
    }
  }
  return canvas;
}

const thumbnails = new IntersectionObserver(async (entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    thumbnails.unobserve(target);
    const { state, width, height } = target;
    const picture = paint(blankFor(state), state, await sheetOf(state));
    const scale = Math.min(width / state.width, height / state.height);
    const [across, down] = [state.width * scale, state.height * scale];
    const context = Object.assign(target.getContext("2d"), { imageSmoothingQuality: "high" });
    context.drawImage(picture, (width - across) / 2, (height - down) / 2, across, down);
  }
});

function thumbnail(screen) {
  const canvas = el("canvas", { width: 192, height: 108, state: screen.states[screen.costliest_state] });
  if (canvas.state) thumbnails.observe(canvas);
  return canvas;
}

// Findings.

const screenByFile = new Map(report.screens.map((screen, index) => [screen.file, Object.assign(screen, { index, findings: [] })]));
for (const finding of report.findings) {
  finding.screens.forEach((file) => screenByFile.get(file)?.findings.push(finding));
}

/** Details that are made when first opened. */
function disclosure(summary, fill) {
  const details = el("details", {}, el("summary", {}, summary));
  details.addEventListener("toggle", () => details.append(...fill()), { once: true });
  return details;
}

function ruleText(rule) {
  const example = (title, text) => (text ? [el("span.soft", {}, title), el("pre", {}, text)] : []);
  return [
    ...[rule.finds, rule.why].map((text) => el("p", {}, withCode(text))),
    ...example("In Unity's Profiler", rule.marker.replaceAll("`", "")),
    ...example("Before", rule.before),
    ...example("After", rule.after),
  ];
}

function findingRow(finding, locate) {
  const rule = report.rules.find((page) => page.rule === finding.rule);
  const screens = finding.screens.filter((file) => screenByFile.has(file)).map((file) => screenByFile.get(file));
  const show = locate ?? (screens.length > 0 && (() => openScreen(screens[0], finding.path)));
  return el("article.finding", {},
    el(`span.rule.${finding.level}`, { title: finding.level }, finding.rule),
    el("b", {}, finding.price_text),
    el("p", {}, finding.message),
    el("div.soft", {}, finding.file + (finding.line ? `:${finding.line} ` : " "),
      show && (finding.path || !locate) && link(finding.path || "Show the screen", () => show(finding.path))),
    screens.length > 1 && disclosure(`On ${counted(screens.length, "screen")}`, () =>
      screens.map((screen) => link(screen.file, () => openScreen(screen, finding.path)))),
    rule && disclosure("Why it costs", () => ruleText(rule)));
}

function findingList(findings, rowOf = (finding) => findingRow(finding)) {
  const rows = el("div");
  return [rows, findings.length ? paged(rows, findings, rowOf) : el("div.note.soft", {}, "No findings.")];
}

const findingFilter = { rule: "", text: "" };

function findingsPage() {
  const counts = new Map();
  report.findings.forEach(({ rule }) => counts.set(rule, (counts.get(rule) ?? 0) + 1));
  const list = el("div");
  const update = () => {
    Object.assign(findingFilter, { rule: rules.value, text: search.value });
    const fits = ({ rule, file, path, message }) =>
      [rule, ""].includes(rules.value) && holds(`${file} ${path} ${message}`, search.value);
    list.replaceChildren(...findingList(report.findings.filter(fits)));
  };
  const rules = el("select", { ariaLabel: "Rule", onchange: update }, new Option("Every rule", ""),
    [...counts].map(([rule, count]) => new Option(`${rule} (${count})`, rule, false, rule === findingFilter.rule)));
  const search = el("input", { type: "search", placeholder: "Filter findings", value: findingFilter.text, oninput: update });
  update();
  return [el("div.bar", {}, el("h2", {}, "Findings, costliest first"), rules, search), el("section.card", {}, list)];
}

// The list of screens.

const COLUMNS = [
  { title: "Screen", value: (screen) => lastName(screen.file).toLowerCase() },
  { title: "Draws", value: (screen) => screen.worst.draws },
  { title: "As saved", value: (screen) => screen.draws },
  { title: "Overdraw", value: (screen) => screen.worst.overdraw, text: times },
  { title: "Elements", value: (screen) => screen.worst.elements },
  { title: "Vertices", value: (screen) => screen.worst.vertices },
  { title: "Findings", value: (screen) => screen.findings.length },
];
const screenOrder = { column: COLUMNS[1], sign: -1, text: "" };
const mostDraws = report.screens.reduce((most, screen) => Math.max(most, screen.worst.draws), 0);

function screenRow(screen) {
  const cells = COLUMNS.slice(1).map(({ value, text = number }) => el("td", {}, text(value(screen))));
  cells[0].append(el("meter", { max: mostDraws, value: screen.worst.draws, ariaHidden: true }));
  const name = el("div", {}, link(lastName(screen.file)), el("div.soft", {}, breakable(screen.file)));
  return el("tr", { onclick: () => openScreen(screen) }, el("td", {}, el("div.named", {}, thumbnail(screen), name)), cells);
}

function screensTable() {
  const [body, foot] = [el("tbody"), el("div")];
  const update = () => {
    const { column, sign, text } = screenOrder;
    const compare = (a, b) => (a > b) - (a < b);
    const screens = report.screens.filter((screen) => holds(screen.file, text));
    screens.sort((a, b) => sign * compare(column.value(a), column.value(b)));
    headings.forEach((heading, index) => {
      heading.ariaSort = COLUMNS[index] !== column ? null : sign > 0 ? "ascending" : "descending";
    });
    foot.replaceChildren(paged(body, screens, screenRow));
  };
  const sortBy = (column) => {
    screenOrder.sign = column === screenOrder.column ? -screenOrder.sign : column === COLUMNS[0] ? 1 : -1;
    screenOrder.column = column;
    update();
  };
  const headings = COLUMNS.map((column) => el("th", { onclick: () => sortBy(column) }, el("button", {}, column.title)));
  const oninput = ({ target }) => ((screenOrder.text = target.value), update());
  update();
  return el("section.card", {},
    el("div.bar", {}, el("b", {}, "Each screen in its costliest state"),
      el("input", { type: "search", placeholder: "Filter screens", value: screenOrder.text, oninput })),
    el("div.wide", {}, el("table", {}, el("thead", {}, el("tr", {}, headings)), body)), foot);
}

function screensPage() {
  const errors = report.errors.map(({ file, line, message }) => `${file || "gesso"}${line ? `:${line}` : ""}: ${message}`);
  const overdraw = report.screens.reduce((most, screen) => Math.max(most, screen.worst.overdraw), 0);
  return [
    figures([
      [number(report.screens.length), `screens in ${counted(report.files, "file")}`],
      [number(mostDraws), "draws on the costliest"],
      [times(overdraw), "overdraw at most"],
      [number(report.findings.length), report.known ? `findings, and ${number(report.known)} in the baseline` : "findings"],
    ]),
    ...(errors.length ? [card(counted(errors.length, "error"), el("div.rows", {}, notes(errors)))] : []),
    screensTable(),
  ];
}

// One screen.

/** Gives each node its parent, from the levels. */
function linkNodes(nodes) {
  const open = [];
  nodes.forEach((node) => ((open[node.level] = node).parent = open[node.level - 1]));
}

function pathOf(node) {
  const names = [];
  for (; node; node = node.parent) names.push(node.name);
  return names.reverse().join("/");
}

/** A finding in a prefab gives its path from that prefab's root, whose instance may have another name. */
function nodeAt(nodes, path) {
  const named = nodes.filter((node) => `/${path}`.endsWith(`/${node.name}`));
  const endingIn = (end) => named.find((node) => `/${pathOf(node)}`.endsWith(end));
  return endingIn(`/${path}`) ?? (path.includes("/") ? endingIn(path.slice(path.indexOf("/"))) : undefined);
}

/** The graphic on top at a point, among the first `count` draws. */
function nodeUnder(nodes, x, y, count) {
  const isUnder = ({ box: [left, top, width, height], batches }) =>
    batches[0] < count && x >= left && x < left + width && y >= top && y < top + height;
  // Within a draw, later is on top. Between draws, the smallest is the one meant, since a clear cover hides nothing.
  const area = ({ box }) => box[2] * box[3];
  return nodes.filter(isUnder).reduce((best, node) => (best && area(best) < area(node) ? best : node), undefined);
}

function makeCurrent(rows, index) {
  rows.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = rows.children[index];
  if (!row) return;
  row.ariaCurrent = true;
  if (row.offsetTop < rows.scrollTop || row.offsetTop + row.offsetHeight > rows.scrollTop + rows.clientHeight) {
    rows.scrollTop = row.offsetTop - rows.clientHeight / 2;
  }
}

const VIEWS = ["Picture", "Batches", "Overdraw"];
let view = VIEWS[0];

/** The picture, stepper, hierarchy and draws of one state, all linked. */
function inspector(state) {
  const { nodes, batches } = state;
  linkNodes(nodes);
  const loading = sheetOf(state);
  const canvas = blankFor(state);
  const [selected, hovered] = [el("div.mark.selected", { hidden: true }), el("div.mark.hover", { hidden: true })];
  const [aboutNode, aboutDraw] = [el("p.caption.soft", {}, "Click the picture or a row."), el("p.caption")];
  const chip = (index) => styled(el("span.chip", {}, `${index}`), { background: batches[index].color });

  const mark = (marker, node) => {
    marker.hidden = !node;
    const [left, top, width, height] = (node?.box ?? []).map((side, at) => `${(100 * side) / (at % 2 ? state.height : state.width)}%`);
    styled(marker, { left, top, width, height });
  };
  const select = (node) => {
    mark(selected, node);
    makeCurrent(tree, nodes.indexOf(node));
    const [x, y, width, height] = (node?.rect ?? []).map((value) => Math.round(value * 10) / 10);
    aboutNode.textContent = node ? `${pathOf(node)}: ${width} × ${height} at ${x}, ${y}` : "";
  };
  const redraw = async () => {
    const count = slider.valueAsNumber;
    const batch = batches[count - 1];
    slider.disabled = view === "Overdraw";
    [back.disabled, forward.disabled] = [slider.disabled || count === 0, slider.disabled || count === batches.length];
    legend.hidden = view !== "Overdraw";
    position.textContent = `${count} of ${counted(batches.length, "draw")}`;
    makeCurrent(draws, count - 1);
    aboutDraw.replaceChildren(!batch ? "Nothing is drawn yet." :
      `Draw ${count - 1}: ${counted(batch.meshes, "element")} with ${batch.textures.join(", ")} and ${batch.material}. ` +
      (batch.reason ? `${batch.reason}: ${nodes[batch.first].name} cannot join ${nodes[batch.after].name}.` : ""));
    paint(canvas, state, await loading, view, count);
    canvas.ariaLabel = `${view}, ${counted(count, "draw")}`;
  };
  const stepTo = (count) => {
    slider.value = count;
    select(nodes[batches[slider.valueAsNumber - 1]?.first]);
    redraw();
  };
  const pointed = ({ offsetX, offsetY }) =>
    nodeUnder(nodes, (offsetX * state.width) / canvas.clientWidth, (offsetY * state.height) / canvas.clientHeight, slider.valueAsNumber);
  const row = (node, onclick, ...children) =>
    el("button", { onclick, onpointerenter: () => mark(hovered, node), onpointerleave: () => mark(hovered) }, ...children);

  const slider = el("input", { type: "range", max: batches.length, value: batches.length, ariaLabel: "Draws shown", oninput: () => stepTo(slider.value) });
  const stepper = (ariaLabel, sign, by) => el("button.step", { ariaLabel, onclick: () => stepTo(slider.valueAsNumber + by) }, sign);
  const [back, forward, position] = [stepper("Previous draw", "‹", -1), stepper("Next draw", "›", 1), el("span.soft")];
  const legend = el("div.legend", { title: "How often a pixel is shaded" }, report.heat.map((borderColor, count) =>
    styled(el("span", {}, count === report.heat.length - 1 ? `${count}+` : `${count}`), { borderColor })));
  const tree = el("div.rows.tree");
  for (const node of nodes) {
    const indented = { paddingLeft: `${14 + 12 * Math.min(node.level, 16)}px` };
    tree.append(styled(row(node, () => select(node), el("span", {}, node.name), node.batches.map(chip)), indented));
  }
  const draws = el("div.rows.draws");
  batches.forEach((batch, index) => draws.append(row(nodes[batch.first], () => stepTo(index + 1), chip(index),
    el("span", {}, batch.textures.join(", ")), el("span.soft", {}, batch.reason ?? ""))));
  Object.assign(canvas, {
    role: "img",
    onclick: (event) => select(pointed(event)),
    onpointermove: (event) => mark(hovered, pointed(event)),
    onpointerleave: () => mark(hovered),
  });
  const plate = styled(el("div.plate", {}, canvas, hovered, selected),
    { width: `min(100%, ${2 * state.width}px, ${(62 * state.width) / state.height}vh)` });
  redraw();
  return {
    select,
    stage: el("section.card", {},
      el("div.bar", {}, choice(VIEWS, VIEWS.indexOf(view), (index) => ((view = VIEWS[index]), redraw())), legend),
      el("div.stage", {}, plate), el("div.bar", {}, back, forward, slider, position), aboutDraw),
    side: [card("Hierarchy", tree, aboutNode), card("Draws", draws)],
  };
}

let soughtPath = "";

function openScreen(screen, path = "") {
  soughtPath = path;
  go(`screen-${screen.index}`);
}

function screenPage(screen) {
  const { states } = screen;
  const [tabs, costs, stage, side] = [el("div"), el("div"), el("div"), el("div")];
  const show = (index, path) => {
    const state = states[index];
    const cost = state ?? screen;
    const [least, greatest] = cost.draws_range;
    costs.replaceChildren(figures([
      [number(cost.draws), `draws under ${screen.policy}${least === greatest ? "" : `; range ${least} to ${greatest}`}`],
      [times(cost.overdraw), `overdraw at ${screen.screen.join(" × ")}`],
      [number(cost.elements), "elements"],
      [number(cost.vertices), "vertices"],
    ]));
    if (!state) return;
    const labels = states.map(({ panel }) => (panel ? `With ${lastName(panel)}` : "As saved"));
    tabs.replaceChildren(states.length > 1 ? choice(labels, index, show) : "");
    const parts = inspector(state);
    stage.replaceChildren(parts.stage);
    side.replaceChildren(...parts.side);
    if (path) requestAnimationFrame(() => parts.select(nodeAt(state.nodes, path)));
  };
  const locate = (path) => {
    const index = path ? states.findIndex(({ nodes }) => (linkNodes(nodes), nodeAt(nodes, path))) : -1;
    show(index < 0 ? screen.costliest_state : index, path);
    scrollTo(0, 0);
  };
  locate(soughtPath);
  soughtPath = "";
  const panels = screen.panels.map(({ path, draws, overdraw }) => `${path}: ${counted(draws, "draw")}, ${times(overdraw)}`);
  return [
    el("div.bar", {}, el("div", {}, el("h2", {}, lastName(screen.file)), el("div.soft", {}, screen.file)), tabs),
    costs,
    el("div.screen", {},
      el("div", {}, stage,
        card("Findings", findingList(screen.findings, (finding) => findingRow(finding, locate))),
        panels.length > 0 && card("With each switched-off panel on", el("div.rows", {}, notes(panels))),
        screen.unknown.length > 0 && card("What the prediction could not see", el("div.rows", {}, notes(screen.unknown)))),
      side),
  ];
}

// Pages. A framed report has no address of its own, so the fragment is set only where that is possible.

function showPage(name) {
  const screen = report.screens[/^screen-(\d+)$/.exec(name)?.[1]];
  thumbnails.disconnect();
  const content = screen ? screenPage(screen) : name === "findings" ? findingsPage() : screensPage();
  document.getElementById("page").replaceChildren(...content);
  const tab = (page, title, items) =>
    el("button", { onclick: () => go(page), ariaPressed: (name === "findings") === (page === "findings") }, `${title} ${number(items.length)}`);
  document.getElementById("pages").replaceChildren(tab("screens", "Screens", report.screens), tab("findings", "Findings", report.findings));
}

function go(name) {
  if (window === window.top) history.pushState(null, "", `#${name}`);
  showPage(name);
  scrollTo(0, 0);
}

document.title = `${report.project} · Gesso`;
document.getElementById("project").textContent = report.project;
addEventListener("popstate", () => showPage(location.hash.slice(1)));
showPage(location.hash.slice(1));
