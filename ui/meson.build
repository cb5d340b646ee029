gnome = import('gnome')

ui_deps = [
  app_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  dependency('gtksourceview-5', version: '>= 5.6', include_type: 'system'),
]
ui_args = [
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
]

ui_sources = files(
  'application.c',
  'canvas/canvas-actions.c',
  'canvas/canvas-arrange.c',
  'canvas/canvas-clipboard.c',
  'canvas/canvas-input.c',
  'canvas/canvas-keys.c',
  'canvas/canvas-menu.c',
  'canvas/canvas-minimap.c',
  'canvas/canvas-paint.c',
  'canvas/canvas-typing.c',
  'canvas/canvas.c',
  'canvas/problem-bar.c',
  'canvas/quick-entry-bar.c',
  'common/lifetime.c',
  'common/preferences.c',
  'dialogs/choosers.c',
  'dialogs/export-dialog.c',
  'dialogs/messages.c',
  'dialogs/remembered-exports.c',
  'document/document-file.c',
  'modes/prove/prove-mode.c',
  'modes/simulate/bottom-panel.c',
  'modes/simulate/highlights.c',
  'modes/simulate/log-view.c',
  'modes/simulate/run.c',
  'modes/simulate/scenario-list.c',
  'modes/simulate/scenario-row.c',
  'modes/simulate/section-events.c',
  'modes/simulate/section-values.c',
  'modes/simulate/sections.c',
  'modes/simulate/sequence-view.c',
  'modes/simulate/side-panel.c',
  'modes/simulate/simulate-mode.c',
  'modes/simulate/timeline.c',
  'modes/tape/tape-mode.c',
  'modes/tape/word-runner.c',
  'modes/tape/word-table.c',
  'modes/watch/watch-log.c',
  'modes/watch/watch-mode.c',
  'modes/watch/watch-side.c',
  'modes/watch/watch.c',
  'panels/form.c',
  'panels/inspector-forms.c',
  'panels/inspector.c',
  'panels/outline-rows.c',
  'panels/outline.c',
  'panels/problems.c',
  'panels/titles.c',
  'views/code-view.c',
  'views/table-cells.c',
  'views/table-view.c',
  'widgets/code-chooser.c',
  'widgets/completer.c',
  'widgets/controls.c',
  'widgets/input.c',
  'widgets/picker.c',
  'widgets/refresh.c',
  'widgets/rows.c',
  'widgets/step-log.c',
  'widgets/text-area.c',
  'widgets/text-field.c',
  'window/shortcuts.c',
  'window/welcome.c',
  'window/window-automata.c',
  'window/window-drafts.c',
  'window/window-export.c',
  'window/window-files.c',
  'window/window-modes.c',
  'window/window.c',
)
# Resources go under /io/github/etape/Etape: every style sheet in css/ there is loaded at start, and
# icons in icons/scalable/actions/ are found by name. So the editor runs with nothing installed.
ui_sources += gnome.compile_resources('ui-resources', 'ui.gresource.xml', c_name: 'et_ui')
ui_sources += gnome.compile_resources('data-resources', data_resources,
  source_dir: '../data',
  c_name: 'et_data',
)

# Linked whole, since nothing names the code that registers resources.
ui_lib = static_library('etape-ui', ui_sources, c_args: ui_args, c_pch: ui_pch, dependencies: ui_deps)
ui_dep = declare_dependency(
  link_whole: ui_lib,
  compile_args: ui_args,
  include_directories: include_directories('.'),
  dependencies: ui_deps,
)

etape_editor = executable('etape-editor', 'main.c', dependencies: ui_dep, install: true)
