# Built with the tests, so that it cannot rot.
executable('bench-draw', 'draw.c', dependencies: support_dep)

test('bench-readability', find_program('python3'), args: ['-B', files('test-readability.py')],
  suite: 'project', protocol: 'tap',
)
