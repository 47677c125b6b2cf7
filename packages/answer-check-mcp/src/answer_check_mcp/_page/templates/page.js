"use strict";

// Without this script every note shows, and each sentence is a link to its own.
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

// `scope` holds one answer and its notes: the review page, or a row of the queue.
function connect(scope, onChoice) {
  const sentences = [...scope.querySelectorAll(".sentence")];
  const pieces = [...scope.querySelectorAll(".piece")];
  const notes = [...scope.querySelectorAll(".note")];
  if (!sentences.length) return;
  let chosen;

  function choose(number) {
    chosen = number;
    notes.forEach((note, own) => (note.hidden = own !== number));
    for (const piece of pieces) {
      piece.ariaCurrent = Number(piece.dataset.number) === number ? "true" : null;
    }
    onChoice?.(number);
  }

  for (const piece of pieces) {
    piece.addEventListener("focus", () => choose(Number(piece.dataset.number)));
    piece.addEventListener("click", (event) => {
      event.preventDefault();
      choose(Number(piece.dataset.number));
    });
  }
  scope.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const onSentence = event.target.matches(".piece");
    if (!onSentence && !event.target.matches("body, #answer")) return;
    const ends = onSentence ? { Home: 0, End: sentences.length - 1 } : {};
    const next = sentences[ends[event.key] ?? chosen + STEPS[event.key]];
    if (next) {
      event.preventDefault();
      next.focus();
    }
  });
  document.body.classList.add("scripted");
  const worst = scope.querySelector(".sentence.unsupported") ?? scope.querySelector(".piece:has(.unproven)");
  choose(Number(worst?.dataset.number ?? 0));
}

function showEvidence(number) {
  const sources = document.getElementById("sources");
  for (const kind of ["evidence", "conflict"]) {
    for (const mark of sources.querySelectorAll(`.${kind}`)) mark.classList.remove(kind);
    for (const mark of sources.querySelectorAll(`[data-of~="${kind}-${number}"]`)) {
      mark.classList.add(kind);
    }
  }
  // Scrolls the panel alone: on a phone, moving the page would lose the reader's place.
  const mark = sources.querySelector(".conflict") ?? sources.querySelector(".evidence");
  if (mark) sources.scrollTop = mark.offsetTop - sources.clientHeight / 3;
}

if (document.body.matches(".review")) connect(document.body, showEvidence);
for (const row of document.querySelectorAll(".row")) connect(row);
