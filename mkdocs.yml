site_name: astroludo
site_description: Exact, fast rules engines for people who write game AIs
strict: true
# So that the pages also open straight from the disk.
use_directory_urls: false
exclude_docs: |
  *.py
  __pycache__/
hooks: [docs/hooks.py]
watch: [python, CHANGELOG.md, CONTRIBUTING.md]
extra_css: [style.css]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - Tutorial:
      - Your first bot: tutorial.md
      - glossary.md
  - How-to guides:
      - install.md
      - api.md
      - ai.md
      - learning.md
      - starfarers-ai.md
      - matches.md
      - adapters.md
      - fuzzing.md
      - playing.md
  - Rules:
      - carcassonne_classic.md
      - carcassonne.md
      - constellations.md
      - starfarers.md
  - Reference:
      - reference/index.md
      - reference/astroludo.md
      - reference/bots.md
      - reference/carcassonne_classic.md
      - reference/carcassonne.md
      - reference/constellations.md
      - reference/starfarers.md
      - reference/testing.md
      - reference/pettingzoo.md
      - reference/gymnasium.md
      - reference/openspiel.md
      - observations.md
      - formats.md
  - Project:
      - CHANGELOG.md
      - performance.md
      - CONTRIBUTING.md
      - architecture.md
      - adding-a-game.md

theme:
  name: material
  font: false # The system's own, so that no page asks another host for anything.
  favicon: pictures/icon.svg
  logo: pictures/icon.svg
  features: [content.code.copy, navigation.footer, navigation.tabs, navigation.top, toc.follow]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }

plugins:
  - search
  - autorefs: { resolve_closest: true }
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            allow_inspection: false
            docstring_section_style: list
            filters: ["!^_"]
            heading_level: 2
            line_length: 80
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_if_no_docstring: true
            show_labels: false
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false
            show_symbol_type_heading: true
            signature_crossrefs: true
