<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/etape/Etape">
    <file>examples/airlock.fsm.json</file>
    <file>examples/debounced_button.fsm.json</file>
    <file>examples/edge_detector.fsm.json</file>
    <file>examples/even_zeros.fsm.json</file>
    <file>examples/heroine.fsm.json</file>
    <file>examples/papillon.fsm.json</file>
    <file>examples/platformer.fsm.json</file>
    <file>examples/quit_button.fsm.json</file>
    <file>examples/swordsman.fsm.json</file>
    <file>examples/third_from_end.fsm.json</file>
    <file>examples/traffic_light.fsm.json</file>
    <file>examples/villager.fsm.json</file>
    <file>examples/walker.fsm.json</file>
    <file alias="icons/scalable/apps/io.github.etape.Etape.svg">icons/io.github.etape.Etape.svg</file>
    <file alias="icons/scalable/actions/etape-arrange-symbolic.svg">icons/etape-arrange-symbolic.svg</file>
  </gresource>
</gresources>
