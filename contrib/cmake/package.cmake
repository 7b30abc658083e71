# The Debian package: `cpack` in the build folder.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gomokud authors <maintainers@users.noreply.gomokud.example>"
    CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "referee and tournament hall for gomoku, caro and renju")
set(CPACK_PACKAGE_DESCRIPTION
    "gomokud runs tournaments for engines that speak the Gomocup protocol, and
for people in a browser or at real boards. It arbitrates openings and clocks,
keeps every game in SQLite, and publishes standings and ratings as a website.

It comes with a sparring engine, examples, and a systemd service that is
not enabled by itself.")
set(CPACK_STRIP_FILES ON)
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/contrib/debian/finish.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION misc)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# libarchive and libxlsxwriter are loaded at run time, so dpkg-shlibdeps does not see them.
file(STRINGS ${XLSXWRITER_INCLUDE}/xlsxwriter.h xlsxwriter_soversion REGEX "LXW_SOVERSION")
string(REGEX MATCH "[0-9]+" xlsxwriter_soversion "${xlsxwriter_soversion}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libarchive13 | libarchive13t64, libxlsxwriter${xlsxwriter_soversion}, \
systemd-standalone-sysusers | systemd-sysusers | systemd")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap (>= 0.8), sqlite3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, default-jre-headless, python3, wine")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/contrib/debian/)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
