"use strict";

// Without this script every note shows, and each sentence is a link to its own.
const sentences = [...document.querySelectorAll(".sentence")];
const notes = [...document.querySelectorAll("#notes article")];
const sources = document.getElementById("sources");
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
let chosen = 0;

function choose(number) {
  sentences[chosen].removeAttribute("aria-current");
  notes[chosen].hidden = true;
  chosen = number;
  sentences[chosen].setAttribute("aria-current", "true");
  notes[chosen].hidden = false;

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

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const onSentence = event.target.matches(".sentence");
  if (!onSentence && !event.target.matches("body, #answer")) return;
  const ends = onSentence ? { Home: 0, End: sentences.length - 1 } : {};
  const next = sentences[ends[event.key] ?? chosen + STEPS[event.key]];
  if (next) {
    event.preventDefault();
    next.focus();
  }
}

if (sentences.length) {
  document.body.classList.add("scripted");
  sentences.forEach((sentence, number) => {
    notes[number].hidden = true;
    sentence.addEventListener("focus", () => choose(number));
    sentence.addEventListener("click", (event) => {
      event.preventDefault();
      choose(number);
    });
  });
  document.addEventListener("keydown", onKey);
  choose(Math.max(0, sentences.findIndex((sentence) => sentence.matches(".unsupported"))));
}
