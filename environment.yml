# What building and testing Étape needs, for a Linux that is not Debian 12. See docs/install.md.
name: etape
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - meson
  - ninja
  - pkg-config
  - gettext
  - cmark-gfm
  - glib
  - json-glib
  - libxml2-devel
  - icu
  - graphviz
  - gtk4
  - libadwaita
  - gtksourceview >=5
  - adwaita-icon-theme
  - librsvg
  # The libraries' pkg-config files require these, and their packages do not.
  - expat
  - liblzma-devel
  - xorg-xorgproto
  - zlib
  # For the tests.
  - cxx-compiler
  - python
  - jsonschema
