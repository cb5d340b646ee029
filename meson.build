project('etape', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
i18n = import('i18n')
prefix = get_option('prefix')
app_id = 'io.github.etape.Etape'

config = configuration_data()
config.set_quoted('ETAPE_VERSION', meson.project_version())
config.set_quoted('ETAPE_APP_ID', app_id)
config.set_quoted('ETAPE_LOCALE_DIR', prefix / get_option('localedir'))
config.set_quoted('ETAPE_DATA_DIR', prefix / get_option('datadir') / 'etape')
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="etape"',
  '-DG_LOG_DOMAIN="etape"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    # The simulator's floats must round as generated code's do.
    '-ffp-contract=off',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    # Callbacks have fixed signatures, and tables leave their trailing fields zero.
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

app_pch = []
ui_pch = []
# ccache, which Meson uses wherever it is installed, keeps nothing that used a precompiled header.
if not cc.cmd_array()[0].endswith('ccache')
  pch_folder = meson.project_source_root() / 'build-aux/pch'
  app_pch = pch_folder / 'app-pch.h'
  ui_pch = pch_folder / 'ui-pch.h'
  # Clang's tools cannot read GCC's precompiled headers, and look for their sources instead.
  add_project_arguments('-I' + pch_folder, language: 'c')
endif

subdir('app')
subdir('data')
if get_option('editor')
  subdir('ui')
endif
subdir('po')
if get_option('tests')
  subdir('tests')
endif
