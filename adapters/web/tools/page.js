import MarkdownIt from 'markdown-it';

export const { escapeHtml } = new MarkdownIt().utils;

const sections = { Playground: 'playground.html', Inspector: 'inspector.html', Manual: 'manual/getting-started.html' };

/** A whole page of the site. `top` leads from it to the site's top folder. */
export function page({ title, section, body, top = '' }) {
  // No page may reach another host. The inspector's report is one file, and its frame inherits this policy.
  const inline = section === 'Inspector' ? " 'unsafe-inline'" : '';
  const policy = `default-src 'self'; script-src 'self' 'wasm-unsafe-eval'${inline}; style-src 'self' 'unsafe-inline'; img-src 'self' data:; form-action 'none'`;
  const links = Object.entries(sections).map(
    ([name, path]) => `<a href="${top}${path}"${name === section ? ' aria-current="page"' : ''}>${name}</a>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${escapeHtml(title ? `${title} · Gesso` : 'Gesso')}</title>
<link rel="icon" href="${top}site/icon.svg">
<link rel="stylesheet" href="${top}site/site.css">
<header><a class="brand" href="${top}index.html"><img src="${top}site/icon.svg" width="18" alt="">Gesso</a>${links.join('')}</header>
${body}`;
}
