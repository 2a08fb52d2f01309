# What `cmake --install` puts down, and the packages. Nothing installed depends on its prefix.
set(top ${PROJECT_SOURCE_DIR})

install(TARGETS gamecalc gamecalc_shared)
install(FILES ${top}/src/gamecalc.h TYPE INCLUDE)
install(DIRECTORY ${top}/rules ${top}/editors DESTINATION ${CMAKE_INSTALL_DATADIR}/gamecalc)
file(GLOB readmes ${top}/README*.md)
install(FILES ${readmes} ${top}/NOTICES.md TYPE DOC)
install(DIRECTORY ${top}/docs ${top}/examples TYPE DOC)

set(pkgconfig_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pkgconfig_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(gamecalc.pc.in gamecalc.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gamecalc.pc DESTINATION ${pkgconfig_folder})

# Fills in NAME.in, and installs it compressed.
function(install_compressed name folder)
  configure_file(${name}.in ${name} @ONLY)
  execute_process(COMMAND gzip -9nkf ${CMAKE_CURRENT_BINARY_DIR}/${name})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.gz DESTINATION ${folder})
endfunction()

install_compressed(gamecalc.1 ${CMAKE_INSTALL_MANDIR}/man1)

install(FILES completions/gamecalc.bash RENAME gamecalc
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Under /usr, Debian's zsh looks in a folder of its own.
install(CODE [[
  set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES "/usr$" AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
  endif()]])
install(FILES completions/_gamecalc DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder})

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR gamecalc)
set(CPACK_PACKAGE_DESCRIPTION "\
Write a game down as a short text file, and get its exact odds as text, JSON,
CSV, Markdown or HTML. Compare rule sets, judge a throw, and see how long a
table's prizes last. It includes the C library and its header.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/triggers)

# What Debian's policy asks of a package.
execute_process(COMMAND git log -1 "--format=%an <%ae>" WORKING_DIRECTORY ${top} OUTPUT_VARIABLE author
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT author)
  set(author gamecalc)
endif()
set(CPACK_PACKAGE_CONTACT "${author}" CACHE STRING "Who makes the packages: Name <address>")
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
install_compressed(changelog ${CMAKE_INSTALL_DOCDIR})
install(FILES lintian-overrides RENAME gamecalc DESTINATION ${CMAKE_INSTALL_DATADIR}/lintian/overrides)

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME gamecalc-${PROJECT_VERSION})
string(REGEX REPLACE "[][+.*?^$()|]" "\\\\\\0" top_pattern ${top})
set(CPACK_SOURCE_IGNORE_FILES "^${top_pattern}/(build[^/]*|\\.git)(/|$)"
    "/(__pycache__|node_modules|\\.mypy_cache)(/|$)")
include(CPack)
