// Stepping through a failure, with the expected and the actual board side by side.

/** @typedef {{step: number, input: string, action: string, rule?: string, expected: string, actual?: string}} Slide */
/** @typedef {{wrong: number, refereed: boolean, stops: boolean, slides: Slide[]}} Film See `Film` in boards.rs. */

/**
 * The program's own board at one step, if it printed one.
 * @type {(film: Film, slide: Slide) => string | undefined}
 */
const actualOf = (film, slide) => (slide.step < film.wrong ? slide.expected : slide.actual);

/** @type {(film: Film, slide: Slide) => boolean} */
const isRight = (film, slide) => slide.step !== film.wrong && actualOf(film, slide) === slide.expected;

/**
 * @param {Film} film
 * @param {Slide} slide
 */
function verdictOf(film, slide) {
  const actual = actualOf(film, slide);
  const first = slide.step === film.wrong ? "First wrong step: " : "";
  /** @type {(words: string) => string} */
  const say = (words) => (first ? first + words : words[0].toUpperCase() + words.slice(1));
  if (actual === undefined) return say(film.stops ? "nothing was printed" : "no board could be read");
  if (actual === slide.expected) return first ? say("the board is right, and the fault is in what else it did") : "Right";
  const cells = differences(unpack(slide.expected), unpack(actual)).length;
  return say(cells ? `${cells} ${cells === 1 ? "cell differs" : "cells differ"}` : "the text under the board differs");
}

/**
 * @param {Film} film
 * @param {Slide} slide
 * @param {Skin} skin
 */
function drawPair(film, slide, skin) {
  const [expected, packed] = [unpack(slide.expected), actualOf(film, slide)];
  const actual = packed === undefined ? undefined : unpack(packed);
  if (film.refereed && slide.step < film.wrong) return [drawBoard("Before", expected, skin)];
  const titles = film.refereed ? ["One board that is allowed", "Drawn"] : ["Expected", "Actual"];
  const left = drawBoard(titles[0], expected, skin, actual);
  if (actual) return [left, drawBoard(titles[1], actual, skin, expected)];
  const why = film.stops ? "The program printed nothing for this step." : "What it printed is not laid out as a board.";
  const right = element("figure", "drawn", element("figcaption", "", titles[1]), element("p", "absent", why));
  right.style.cssText = left.style.cssText;
  return [left, right];
}

/** @param {HTMLElement} player */
function startPlayer(player) {
  /** @type {Film} */
  const film = JSON.parse(player.dataset.film ?? "");
  const { slides } = film;
  const skin = skinOf(player);
  const start = slides.findIndex((slide) => slide.step === film.wrong);
  let shown = start;

  /** @type {(label: string, className: string, target: () => number) => HTMLElement} */
  const button = (label, className, target) => {
    const made = element("button", className, label);
    made.addEventListener("click", () => show(target()));
    return made;
  };
  const [back, next] = [button("← Back", "back", () => shown - 1), button("Next →", "next", () => shown + 1)];
  const ticks = slides.map((slide, index) => {
    const tick = button(String(slide.step), isRight(film, slide) ? "" : "wrong", () => index);
    tick.tabIndex = -1;
    tick.title = tick.ariaLabel = `Step ${slide.step}. ${verdictOf(film, slide)}`;
    return tick;
  });
  const [caption, pair, rule] = [element("p", "caption"), element("div", "pair"), element("p", "quiet rule")];
  caption.ariaLive = "polite";

  /** @param {number} index */
  function show(index) {
    shown = Math.max(0, Math.min(index, slides.length - 1));
    const slide = slides[shown];
    const event = element("b", "", `Step ${slide.step}`);
    if (slide.input) event.append(", ", element("code", "", slide.input));
    if (slide.action) event.append(`: ${slide.action}`);
    caption.replaceChildren(event, " ", element("span", isRight(film, slide) ? "tag" : "tag wrong", verdictOf(film, slide)));
    pair.replaceChildren(...drawPair(film, slide, skin));
    // The explanation already gives the rule of the first wrong step.
    rule.textContent = slide.rule && shown !== start ? `The rule at this step: ${slide.rule.replaceAll("`", "")}` : "";
    ticks.forEach((tick, at) => (tick.ariaCurrent = at === shown ? "step" : null));
    // A button that was truly disabled would lose the keyboard.
    back.ariaDisabled = String(shown === 0);
    next.ariaDisabled = String(shown === slides.length - 1);
  }

  player.addEventListener("keydown", (event) => {
    const target = { ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: Infinity, w: start }[event.key];
    if (target === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(target);
  });
  Object.assign(player, { tabIndex: 0, role: "group", ariaLabel: "Player. The left and right arrow keys step." });
  const frames = slides.flatMap((slide) => [slide.expected, slide.actual ?? ""]).map(unpack);
  const controls = [back, next, button("First wrong step", "", () => start), element("div", "ticks", ...ticks)];
  player.append(element("div", "controls", ...controls), caption, pair, drawKey(frames, skin, true), rule);
  show(start);
}

/**
 * Draws the boards of each failure under `root`, when it is first opened.
 * @param {ParentNode} root
 */
function enliven(root) {
  for (const failure of root.querySelectorAll("details")) {
    const draw = () => {
      if (failure.hasAttribute("data-drawn")) return;
      failure.toggleAttribute("data-drawn");
      failure.querySelectorAll(".still").forEach((still) => still.remove());
      redrawBoards(failure);
      const player = failure.querySelector(".player");
      if (player instanceof HTMLElement) startPlayer(player);
    };
    if (failure.open) draw();
    else for (const moment of ["toggle", "printing"]) failure.addEventListener(moment, draw, { once: true });
  }
}

// Paper cannot be unfolded. A toggle would be heard too late to draw the boards.
addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll("details")].filter((details) => !details.open);
  for (const details of closed) {
    details.open = true;
    details.dispatchEvent(new Event("printing"));
  }
  addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)), { once: true });
});
