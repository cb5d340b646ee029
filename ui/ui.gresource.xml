<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/etape/Etape">
    <file>canvas/canvas.ui</file>
    <file>canvas/menus.ui</file>
    <file>canvas/quick-entry-bar.ui</file>
    <file alias="icons/scalable/actions/etape-state-symbolic.svg">canvas/icons/state.svg</file>
    <file alias="icons/scalable/actions/etape-parent-symbolic.svg">canvas/icons/parent.svg</file>
    <file alias="icons/scalable/actions/etape-region-symbolic.svg">canvas/icons/region.svg</file>
    <file alias="icons/scalable/actions/etape-choice-symbolic.svg">canvas/icons/choice.svg</file>
    <file alias="icons/scalable/actions/etape-final-symbolic.svg">canvas/icons/final.svg</file>
    <file alias="icons/scalable/actions/etape-history-symbolic.svg">canvas/icons/history.svg</file>
    <file alias="icons/scalable/actions/etape-note-symbolic.svg">canvas/icons/note.svg</file>
    <file>dialogs/export-dialog.ui</file>
    <file>modes/prove/proof-panel.ui</file>
    <file>modes/simulate/bottom-panel.ui</file>
    <file>modes/simulate/scenario-list.ui</file>
    <file>modes/simulate/scenario-row.ui</file>
    <file>modes/simulate/sequence-view.ui</file>
    <file>modes/simulate/side-panel.ui</file>
    <file>modes/tape/tape-panel.ui</file>
    <file>modes/tape/word-table.ui</file>
    <file>modes/watch/watch-log.ui</file>
    <file>modes/watch/watch-side.ui</file>
    <file>panels/outline.ui</file>
    <file>panels/problems.ui</file>
    <file>views/code-view.ui</file>
    <file>views/table-view.ui</file>
    <file>widgets/picker.ui</file>
    <file>window/welcome.ui</file>
    <file>window/window.ui</file>
    <file alias="css/canvas.css">canvas/canvas.css</file>
    <file alias="css/simulator.css">modes/simulate/simulator.css</file>
    <file alias="css/tape.css">modes/tape/tape.css</file>
    <file alias="css/window.css">window/window.css</file>
  </gresource>
</gresources>
