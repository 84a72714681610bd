// What is wrong with the layout of the page as it is now: a list of [fault, what has it].
() => {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const all = (selector) => [...root.querySelectorAll(selector)];
  const faults = [];
  const note = (fault, what) => faults.push([fault, what.replace(/\s+/g, " ").slice(0, 70)]);
  // Nothing moves while this runs, and every line of text asks about the same few ancestors.
  const once = (ask) => {
    const answers = new Map();
    return (element) => answers.get(element) ?? answers.set(element, ask(element)).get(element);
  };
  const boxOf = once((element) => element.getBoundingClientRect().toJSON());
  const styleOf = once((element) => {
    const { clipPath, overflowX, overflowY, position } = getComputedStyle(element);
    return { clipPath, overflowX, overflowY, position };
  });
  const lineage = once((element) => (element ? [element, ...lineage(element.parentElement)] : []));
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !lineage(element).some((each) => styleOf(each).clipPath === "inset(50%)");

  for (const box of [document.documentElement, ...all(".screen")]) {
    if (box.scrollWidth > box.clientWidth + 1) note("too wide", box.className || "page");
  }

  // Links inside a sentence are as large as its words, which WCAG allows.
  for (const control of all("a[href], button, select, summary, input:not([type=hidden])")) {
    if (!isShown(control) || control.matches("p:not(.links) > a:not(.button)")) continue;
    const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
    const least = control.closest(".strip") ? 24 : 44;
    if (Math.min(width, height) < least - 0.5) note("small target", control.outerHTML);
  }

  // An iPhone zooms in on these. Folded ones count too, since a tap would show them.
  for (const field of all("input, select, textarea")) {
    if (field.matches("[type=hidden], [type=radio], [type=checkbox], [hidden]")) continue;
    const size = Number.parseFloat(getComputedStyle(field).fontSize);
    if (size < 16) note("field under 16px", field.outerHTML);
  }

  // A television is read from three metres: 27 px at 1920×1080, and 18 px at 1280×720.
  const isTV = document.documentElement.matches(".tv");
  const smallest = isTV ? Math.min(innerHeight / 40, (innerWidth * 9) / 640) : 12;

  // Each line of text, as the box of its letters. A line's own box is taller than they are.
  const lines = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [node, element] = [texts.currentNode, texts.currentNode.parentElement];
    if (!node.data.trim() || !isShown(element) || element.closest("option, .toasts")) continue;
    const scale = element.getScreenCTM?.().a ?? 1;
    const size = Number.parseFloat(getComputedStyle(element).fontSize) * scale;
    if (size < smallest - 0.05) note(`under ${smallest}px`, node.data);
    const range = new Range();
    range.setStart(node, node.data.search(/\S/));
    range.setEnd(node, node.data.trimEnd().length);
    // A name may be cut, as long as a few letters are left. Its own box is what shows of it.
    const name = element.closest(".name")?.getBoundingClientRect();
    const isCut = name && range.getBoundingClientRect().width > name.width + 1;
    if (isCut && name.width < 3 * size) note("squeezed", node.data);
    for (const { left, right, top, bottom } of name ? [name] : range.getClientRects()) {
      const middle = (top + bottom) / 2;
      const box = { left, right, top: middle - 0.36 * size, bottom: middle + 0.36 * size };
      lines.push({ element, text: node.data, ...box });
    }
  }

  const overlap = (a, b, by = 1) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > by &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > by;
  // What scrolls passes under what does not, so only things that move together can collide.
  const layerOf = (element) =>
    lineage(element).find((each) => {
      const { position, overflowY } = styleOf(each);
      const scrolls = overflowY === "auto" && each.scrollHeight > each.clientHeight + 1;
      return scrolls || position === "fixed" || position === "sticky";
    });
  const pictures = all(".face, .played > .card, .hand .card, .middle .pile, .stack .card, .button, .qr svg, .loot .card")
    .filter(isShown)
    .map((element) => ({ element, ...boxOf(element) }));
  for (const each of [...lines, ...pictures]) each.layer = layerOf(each.element);

  // Parts of a felt may touch, but not hide each other. Won score cards must lie by their winner.
  const pieces = ".face, .plate, .card, .pile:not(.loot)";
  const piecesOf = once((place) => [...place.querySelectorAll(pieces)].filter(isShown).map(boxOf));
  const distance = (a, b) =>
    Math.hypot(a.left + a.right - b.left - b.right, a.top + a.bottom - b.top - b.bottom);
  const places = all(".place, .middle").filter((place) => piecesOf(place).length);
  const seat = (place) => place.dataset.spot ?? "middle";
  places.forEach((place, index) => {
    for (const other of places.slice(index + 1)) {
      const theirs = piecesOf(other);
      if (piecesOf(place).some((own) => theirs.some((each) => overlap(own, each, 4)))) {
        note("overlaps", `${seat(place)} / ${seat(other)}`);
      }
    }
  });
  for (const loot of all(".loot .card").filter(isShown)) {
    const away = (card) => distance(boxOf(loot), boxOf(card));
    const [nearest] = all(".played > .card").sort((a, b) => away(a) - away(b));
    if (nearest.closest(".place") !== loot.closest(".place")) note("misleads", loot.textContent);
  }
  for (const total of all(".rivals .facts b")) {
    const rival = total.closest(".rival");
    const hasPoints = total.textContent !== "0";
    if (hasPoints && isShown(rival) && !isShown(total)) note("hidden total", rival.textContent);
  }

  lines.forEach((line, index) => {
    for (const other of lines.slice(index + 1)) {
      const collide = line.layer === other.layer && overlap(line, other);
      if (collide) note("collides", `${line.text} / ${other.text}`);
    }
    for (const picture of pictures) {
      const isApart = line.layer === picture.layer && !picture.element.contains(line.element);
      if (isApart && overlap(line, picture)) {
        note("collides", `${line.text} / .${picture.element.className}`);
      }
    }
    for (const box of lineage(line.element)) {
      const { overflowX, overflowY, position } = styleOf(box);
      const { left, right, top, bottom } = boxOf(box);
      const holds = overflowX !== "visible" || box.matches("html, .button, .panel, .tabs");
      const isCutAcross = holds && (line.left < left - 1 || line.right > right + 1);
      const isLimit = overflowY === "hidden" || (isTV && box.matches("html"));
      const isCutDown = isLimit && (line.top < top - 1 || line.bottom > bottom + 1);
      if (isCutAcross || isCutDown) note("cut", line.text);
      if (position === "fixed") break; // nothing further out can clip it
    }
  });
  return faults;
};
