// The matcher of monitor/text/matching, for one page. Its rules and tables come from there, as `tables`.
function matcher(tables) {
  const { PAUSE, CAPITALS, JOINT } = tables.signs;
  const regex = (pattern) => new RegExp(pattern, "g");
  const rules = (rows) => rows.map(([pattern, to]) => [pattern, to.replaceAll("\\1", "$1")]);
  const rewrites = tables.rewrites.map(([pattern, to]) => [regex(pattern), to]);
  const [singulars, plurals, verbForms] = [tables.singulars, tables.plurals, tables.verbForms].map(rules);
  const [alone, ordinary, everyday] = [tables.alone, tables.ordinary, tables.everyday].map((x) => new Set(x));
  const [others, lookAlikes] = [new Map(tables.others), new Map(tables.lookAlikes)];
  const split = (text) => text.split(/\s+/).filter(Boolean);
  const find = (name, text) => text.match(tables.patterns[name]);

  // The table has the page's characters and their other Chinese forms. Only a query can hold any others.
  function fold(character) {
    if (alone.has(character)) return `\t${character}\n`;
    if (character in tables.characters || character < "\x80")
      return tables.characters[character] ?? character;
    const plain = character.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
    if (plain !== character) return [...plain].map(fold).join("");
    if (character.toLowerCase() !== character) return fold(character.toLowerCase());
    return /[\p{L}\p{M}\p{N}\p{So}]/u.test(character) ? character : " ";
  }

  function tokenise(text) {
    text = [...text.normalize(/[ﾞﾟ]/.test(text) ? "NFKC" : "NFC")].map(fold).join("");
    for (const [pattern, to] of rewrites) text = text.replace(pattern, to);
    const acronyms = (text.match(regex(tables.patterns.acronym)) ?? []).map((each) => each.toLowerCase());
    const parts = text
      .replace(regex(tables.patterns.number), " $& ")
      .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
      .replace(/[^a-z0-9\t\n\r\x80-\uffff]/g, " ")
      .replace(regex(tables.patterns.gap), ` ${PAUSE} `)
      .split(JOINT)
      .map(split);
    const joined = parts
      .slice(1)
      .map((right, at) => parts[at].slice(-2).join(" ") + right.slice(0, 2).join(" "));
    return { run: parts.flat(), acronyms, joined };
  }

  function forms(word, singular, verb, shortest = tables.shortest) {
    const changed = (base, rows) =>
      rows
        .filter(([ending]) => base.match(ending))
        .map(([ending, to]) => base.replace(new RegExp(ending), to));
    if (word.length < shortest || tables.noPlurals.includes(word) || !/^[a-z]+$/.test(word)) return [word];
    const bases = (singular ? changed(word, singulars) : []).filter((base) => base.length >= shortest);
    const derived = (bases.length ? bases : [word]).flatMap((base) =>
      changed(base, plurals.concat(verb ? verbForms : [])),
    );
    return [word, ...bases, ...derived.filter((form) => !tables.noPlurals.includes(form))];
  }

  function inflected(tokens, word) {
    word = [...word].map(fold).join("");
    const [last, acronym, isCommon] = [
      tokens.at(-1),
      find("acronymEnding", word),
      find("commonEnding", word),
    ];
    const endings = acronym ? forms(last, acronym[1], false, 2) : forms(last, isCommon, isCommon);
    if (!acronym && last.endsWith("s") && last.length > tables.shortestJoined)
      endings.push(`${last.slice(0, -1)} s`);
    return endings.map((ending) => [...tokens.slice(0, -1), ending].join(" "));
  }

  function spell(word, unless = [], mayPause = true) {
    const { run, acronyms } = tokenise(word);
    if (!run.length) return [];
    const isShouted = /^[ -`{-~]* [ -`{-~]*$/.test(word);
    const needs = acronyms.filter((each) => !isShouted && (each.length === 2 || ordinary.has(each)));
    const bare = run.filter((token) => token !== PAUSE);
    const isSyllable = (token) => /^[\u3400-\ud7af\u{20000}-\u{323af}]/u.test(token);
    const [spaced, joined] = [[run, bare], []];
    for (let at = 2; at < bare.length - 1 && bare.length <= tables.longestVaried; at++) {
      if (isSyllable(bare[at - 1]) && isSyllable(bare[at]))
        spaced.push([...bare.slice(0, at), PAUSE, ...bare.slice(at)]);
    }
    for (let at = 0; at < run.length - 1 && run.length <= tables.longestVaried; at++) {
      const one = run[at] + run[at + 1];
      if (/^[a-z]+$/.test(one) && one.length >= tables.shortestJoined)
        joined.push([...run.slice(0, at), one, ...run.slice(at + 2)]);
    }
    const spelt = (variants, also) =>
      variants
        .flatMap((tokens) => inflected(tokens, word))
        .map((phrase) => ({ needs: [phrase, ...also], unless }));
    return [
      ...spelt(
        mayPause ? spaced : [run],
        needs.map((each) => CAPITALS + each),
      ),
      ...spelt(joined, []),
    ];
  }

  function renamings(word) {
    word = [...word].map((each) => (/^\t.+\n$|^\r$/.test(fold(each)) ? fold(each).trim() : each)).join("");
    let variants = [""];
    for (let rest = word; rest;) {
      let name = rest;
      while (name.length > 1 && !others.has(name)) name = name.slice(0, -1);
      const isSettled = word.length >= name.length + tables.context;
      const also = (others.get(name) ?? []).filter(
        (other) => isSettled || !(everyday.has(name) || everyday.has(other)),
      );
      variants = variants
        .flatMap((start) => [name, ...also].map((each) => start + each))
        .slice(0, tables.mostRenamings);
      rest = rest.slice(name.length);
    }
    return variants.slice(1);
  }

  function spellings(word) {
    word = split(word).join(" ");
    const other = find("dotted", word) ? word.toUpperCase() : word.replace(regex(tables.patterns.hump), " ");
    const guards = (name) => (lookAlikes.get(name) ?? []).map((each) => tokenise(each).run.join(" "));
    const names = renamings(word);
    const renamed = names.flatMap((name) => spell(name, guards(name), names.length <= tables.mostVaried));
    return [...spell(word), ...spell(other), ...renamed];
  }

  return {
    // All that these texts can be found by. No phrase runs from one into the next.
    read(texts) {
      const held = texts
        .map(tokenise)
        .map(({ run, acronyms, joined }) =>
          [run.join(" "), ...joined, ...acronyms.map((each) => CAPITALS + each)].join(` ${PAUSE} `),
        );
      return ` ${held.join(" . ")} `;
    },
    // For each word or phrase of a query, a test of what `read` gave.
    terms(query) {
      const terms = [...query.matchAll(regex(tables.patterns.term))];
      const words = terms.map(([, phrase, word]) => spellings(phrase ?? word)).filter((each) => each.length);
      const has = (held) => (phrase) => held.includes(` ${phrase} `);
      const fits =
        (held) =>
        ({ needs, unless }) =>
          needs.every(has(held)) && !unless.some(has(held));
      return words.map((each) => (held) => each.some(fits(held)));
    },
  };
}
