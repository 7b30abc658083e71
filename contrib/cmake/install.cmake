# What `cmake --install` and the Debian package put where.
include(GNUInstallDirs)

install(TARGETS gomokud pbrain-sparring)

set(pages_folder ${PROJECT_BINARY_DIR}/contrib/manual)
install(FILES ${pages_folder}/gomokud.1 ${pages_folder}/pbrain-sparring.1
        DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${pages_folder}/gomokud.ini.5 DESTINATION ${CMAKE_INSTALL_MANDIR}/man5)
install(FILES contrib/completion/gomokud.bash RENAME gomokud
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# The manual keeps the layout of the source tree, so that its links hold.
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY config/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/config)
install(PROGRAMS contrib/slurm/job contrib/slurm/submit
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/contrib/slurm)

# Not in /etc/apparmor.d, where an AppArmor older than 4 would fail on it.
install(FILES contrib/apparmor/gomokud DESTINATION ${CMAKE_INSTALL_DATADIR}/gomokud/apparmor)

# systemd looks in lib, whatever the libraries' folder is called.
install(FILES contrib/systemd/gomokud.sysusers RENAME gomokud.conf DESTINATION lib/sysusers.d)
install(FILES contrib/systemd/gomokud.service.in RENAME gomokud.service
        DESTINATION lib/systemd/system)
# The unit is filled in where it lands, since --prefix may be given only then.
install(CODE "set(bindir \"${CMAKE_INSTALL_BINDIR}\")")
install(CODE [[
  get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
  get_filename_component(bindir "${bindir}" ABSOLUTE BASE_DIR "${prefix}")
  set(unit "$ENV{DESTDIR}${prefix}/lib/systemd/system/gomokud.service")
  configure_file("${unit}" "${unit}" @ONLY)
]])
