pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
sleuth_module(ask USES card ops reply plan model LINKS PkgConfig::utf8proc)
sleuth_embed(sleuth_ask instructions prompt/instructions.txt)
sleuth_embed(sleuth_ask trino prompt/trino.txt)
