import { cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { escapeHtml, page } from './page.js';

/** The order of the contents. A page that is not named here comes under the last heading. */
const groups = {
  Start: 'getting-started layout-examples frame from-layout-groups from-yoga',
  'Unity projects': 'command findings rules fix reports gate convert unity-package ugui unity-text unity-files',
  Library: 'layout layout-cycles documents canvas text lists widgets batching renderers',
  Reference: 'embedding c-api web api',
};

const markdown = new MarkdownIt();
const { rules } = markdown.renderer;
const plainFence = rules.fence;

rules.fence = (tokens, index, ...rest) => {
  const block = plainFence(tokens, index, ...rest);
  return tokens[index].info === 'json live' ? `<div class="live">${block}</div>` : block;
};

// Headings get the ids that GitHub gives them, so that one link serves both.
rules.heading_open = (tokens, index) => {
  const id = tokens[index + 1].content.toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, '').replaceAll(' ', '-');
  return `<${tokens[index].tag} id="${id}">`;
};

// The site holds the docs and the headers. A link to the rest of the repository becomes plain text.
rules.link_open = (tokens, index, options, _env, renderer) => {
  const link = tokens[index];
  const target = link.attrGet('href').replace(/^\.\.\/include\/gesso\/(.+)/, '$1.html').replace(/^([\w-]+)\.md\b/, '$1.html');
  if (target.startsWith('../')) link.attrs = [];
  else link.attrSet('href', target);
  return renderer.renderToken(tokens, index, options);
};

/** A page for each header and type declaration, and one that lists them. */
function apiPages(root, out) {
  const filesIn = (folder, ending) => readdirSync(folder).filter((name) => ending.test(name)).map((name) => join(folder, name));
  const sets = { 'C and C++': filesIn(join(root, 'include/gesso'), /\.h(pp)?$/), TypeScript: filesIn(join(out, 'package'), /\.d\.ts$/) };
  const item = (file) => `[\`${basename(file)}\`](${basename(file)}.html)`;
  const lists = Object.entries(sets).map(([language, files]) => `## ${language}\n\n${files.map(item).join(' · ')}`);
  const index = `# The API\n\nEach file documents what it declares.\n\n${lists.join('\n\n')}`;
  return [
    { name: 'api', title: 'The API', html: markdown.render(index), isListed: true },
    ...Object.values(sets).flat().map((file) => ({
      name: basename(file),
      title: basename(file),
      html: `<h1>${basename(file)}</h1><pre><code>${escapeHtml(readFileSync(file, 'utf8'))}</code></pre>`,
    })),
  ];
}

function contents(pages, current) {
  const named = Object.values(groups).flatMap((names) => names.split(' '));
  const others = pages.filter(({ name, isListed }) => isListed && !named.includes(name));
  const link = ({ name, title }) => `<a href="${name}.html"${name === current ? ' aria-current="page"' : ''}>${escapeHtml(title)}</a>`;
  const lists = Object.entries(groups).map(([heading, names]) => {
    const members = names.split(' ').flatMap((wanted) => pages.filter(({ name }) => name === wanted));
    return `<h2>${heading}</h2>${members.map(link).join('')}`;
  });
  return `<nav id="contents" aria-label="Contents">${lists.join('')}${others.map(link).join('')}</nav>`;
}

export function writeManual(root, out) {
  const docs = join(root, 'docs');
  cpSync(docs, join(out, 'manual'), { recursive: true, filter: (path) => !path.endsWith('.md') });
  const pages = readdirSync(docs).filter((file) => file.endsWith('.md')).map((file) => {
    const text = readFileSync(join(docs, file), 'utf8');
    const title = /^# (.*)/m.exec(text)[1].replaceAll('`', '');
    return { name: basename(file, '.md'), title, html: markdown.render(text), isListed: true };
  });
  pages.push(...apiPages(root, out));
  for (const { name, title, html } of pages) {
    const script = html.includes('<div class="live">') ? '<script type="module" src="../site/live.js"></script>' : '';
    const article = `<article><a class="to-contents" href="#contents">Contents</a>${html}</article>`;
    const body = `<main class="manual">${article}${contents(pages, name)}</main>${script}`;
    writeFileSync(join(out, 'manual', `${name}.html`), page({ title, section: 'Manual', body, top: '../' }));
  }
}
