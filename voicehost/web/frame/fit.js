// Shrinks each `.fit` text until it stays inside its box. Fonts differ too much between screens to guess.

const SMALLEST = 0.3;
const SMALLEST_NAME = 0.7; // below this, an ellipsis reads better

function overflows(node) {
  const ascenders = parseFloat(getComputedStyle(node).fontSize) / 5;
  return node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight + ascenders;
}

const situation = (node) => `${node.textContent} ${node.parentNode.clientWidth} ${node.parentNode.clientHeight}`;

export function fitTexts() {
  for (const node of document.querySelectorAll(".fit")) {
    if (node.fitted === situation(node)) continue;
    const smallest = node.matches("bdi") && !node.closest(".players") ? SMALLEST_NAME : SMALLEST; // a list's names wrap
    let share = 1;
    do node.style.setProperty("--fit", share);
    while (overflows(node) && (share *= 0.93) > smallest);
    node.fitted = situation(node);
  }
}

addEventListener("resize", fitTexts);
