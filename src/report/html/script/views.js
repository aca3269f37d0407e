// Moving between the class and one student. The address says which is shown, so Back and bookmarks work.

const STUDENT = "#student/";
const CLASS_TITLE = document.title;

/** The student on show. @type {Row | undefined} */
let current;
let classScroll = 0;

/** @param {Row} row */
function showStudent(row) {
  const stem = row.link.hash.slice(STUDENT.length);
  if (!current) classScroll = scrollY;
  current = row;
  // This is our own markup, in which all other people's text is escaped.
  const sheet = byId("sheet");
  sheet.innerHTML = byId(`sheet-${stem}`).text;
  for (const slot of sheet.querySelectorAll("[data-explanation]")) {
    slot.outerHTML = byId(`explanation-${slot.dataset.explanation}`).text;
  }
  const chosen = picked?.rows.get(row.index) ?? 0;
  for (const failure of sheet.querySelectorAll(".failure")) failure.open = Number(failure.dataset.failure) === chosen;
  enliven(sheet);

  const among = listed.includes(row) ? listed : everyone;
  const position = among.indexOf(row);
  for (const [id, offset] of Object.entries({ previous: -1, next: 1 })) {
    const neighbour = among[position + offset];
    if (neighbour) byId(id).href = neighbour.link.hash;
    else byId(id).removeAttribute("href");
  }
  byId("position").textContent = `${position + 1} of ${among.length}`;
  byId("feedback").href = `feedback/${stem}.html`;
  document.title = `${row.link.textContent} – ${CLASS_TITLE}`;
  [byId("class").hidden, byId("student").hidden] = [true, false];
  sheet.querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, 0);
  if (chosen > 0) sheet.querySelector(".failure[open]")?.scrollIntoView({ block: "nearest" });
}

function showClass() {
  if (!current) return;
  [byId("class").hidden, byId("student").hidden] = [false, true];
  document.title = CLASS_TITLE;
  scrollTo(0, classScroll);
  focusRow(listed.indexOf(current));
  current = undefined;
}

function route() {
  const row = everyone.find((row) => row.link.hash === location.hash);
  if (row) showStudent(row);
  else showClass();
}

addEventListener("hashchange", route);
addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target === search) return;
  const link = current && { Escape: "back", p: "previous", n: "next" }[event.key];
  if (link) byId(link).click();
  else if (event.key === "/" && !current) search.focus();
  else return;
  event.preventDefault();
});
// A check of one submission has no class to speak of.
if (everyone.length === 1 && !location.hash && !byId("attention")) location.replace(everyone[0].link.hash);
else route();
