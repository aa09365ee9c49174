# Run `python -m report.build` first: it writes the parts that these pages show.
project:
  type: website
  output-dir: _site
  # Each pattern starts with a slash, or Quarto searches the whole of .conda/ for it.
  render:
    - /report/index.qmd # The first page is where the root redirects.
    - /report/*.qmd
  resources:
    - /report/assets/*.js
    - /report/_generated/files/*
    - /results/*/*.json

website:
  title: roommap
  favicon: report/assets/mark.svg
  search: false # It needs a server. assets/search.js does not.
  page-navigation: true
  bread-crumbs: false
  sidebar:
    style: docked
    logo: report/assets/wordmark.svg # A title would link to a folder, which is dead on disk.
    logo-alt: roommap
    logo-href: /report/index.html
    contents:
      - text: The verdict
        href: report/index.qmd
      - report/01-business-case.qmd
      - report/02-architecture.qmd
      - report/03-app-ui.qmd
      - report/04-corpus.qmd
      - report/05-prompt.qmd
      - report/06-evals.qmd
      - report/grader.qmd
      - report/07-unit-cost.qmd
      - report/08-the-code.qmd
      - report/09-scenarios.qmd
      - report/10-threat-model.qmd
      - report/11-guardrails.qmd
      - report/12-frameworks.qmd
      - report/13-observability.qmd
      - report/14-deployment.qmd
      - report/terms.qmd

shortcodes:
  - report/show.lua

format:
  html:
    theme:
      - default
      - report/assets/theme.scss
      - report/assets/parts.scss
      - report/assets/tables.scss
      - report/assets/controls.scss
    header-includes: <script defer src="assets/controls.js"></script>
    include-after-body: report/_generated/footer.html
    lang: en-GB
    toc: false
    anchor-sections: false
    code-copy: false
    syntax-highlighting: none
    html-math-method: mathml
    html-table-processing: none
    grid:
      sidebar-width: 230px
      body-width: 980px
      margin-width: 0px
