// Marking the words that a search found, in the parts of class "words".
function textsOf(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    const { data, parentElement: parent } = walker.currentNode;
    if (data.trim() && parent.closest(".words") && !parent.closest("time")) texts.push(walker.currentNode);
  }
  return texts;
}

// The least number up to `most` that passes a test, given that `most` does.
function least(most, passes) {
  for (let low = 0; low < most; ) {
    const middle = (low + most) >> 1;
    if (passes(middle)) most = middle;
    else low = middle + 1;
  }
  return most;
}

// The matcher only says whether a text has a term. So the mark goes on the shortest run of words that has it.
function highlight(text, term, words) {
  const has = (pieces) => term(words.read([pieces.join("")]));
  while (has([text.data])) {
    const pieces = text.data.match(/[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\p{N}]+|[^]/gu);
    const end = least(pieces.length, (count) => has(pieces.slice(0, count)));
    const start = end - least(end, (count) => has(pieces.slice(end - count, end)));
    const found = text.splitText(pieces.slice(0, start).join("").length);
    text = found.splitText(pieces.slice(start, end).join("").length);
    const mark = document.createElement("mark");
    found.replaceWith(mark);
    mark.append(found);
  }
}
