datadir = get_option('datadir')
install_subdir('examples', install_dir: datadir / 'etape', exclude_directories: ['godot/.godot'])
install_data('etape.schema.json', install_dir: datadir / 'etape')
install_data('etape.bash', rename: 'etape', install_dir: datadir / 'bash-completion/completions')
install_man('etape.1')

# The manual as HTML: one to install, and one for an editor that runs from the build folder.
make_manual = [find_program('../build-aux/make-manual.py'), find_program('cmark-gfm')]
foreach name, examples : {'etape': '../../etape/examples', 'manual': meson.current_source_dir() / 'examples'}
  manual = custom_target(name + '-html',
    output: name,
    depfile: name + '.d',
    command: [make_manual, meson.project_source_root() / 'docs', '@OUTPUT@', examples, '@DEPFILE@'],
    build_by_default: true,
    install: name == 'etape',
    install_dir: datadir / 'doc',
  )
endforeach

# The examples and the icons are also built into the editor.
data_resources = files('data.gresource.xml')

if get_option('editor')
  foreach kind : [['desktop', 'desktop', 'applications'], ['metainfo.xml', 'xml', 'metainfo']]
    i18n.merge_file(
      input: app_id + '.' + kind[0] + '.in',
      output: app_id + '.' + kind[0],
      type: kind[1],
      po_dir: '../po',
      install: true,
      install_dir: datadir / kind[2],
    )
  endforeach
  install_man('etape-editor.1')
  install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime/packages')
  install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
  install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
  install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
  meson.add_install_script('../build-aux/after-install', prefix / datadir)
endif
