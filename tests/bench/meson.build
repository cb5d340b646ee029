# Built with the tests, so that it cannot rot.
executable('bench-draw', 'draw.c', dependencies: support_dep)
