# Run by CPack on the staged files: adds what Debian's policy asks of a package.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(doc ${share}/doc/gomokud)

file(RENAME ${doc}/LICENSE ${doc}/copyright)
file(CREATE_LINK copyright ${doc}/LICENSE SYMBOLIC)
file(CREATE_LINK config/examples ${doc}/examples SYMBOLIC)

set(ENV{LC_ALL} C)
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${doc}/changelog
     "gomokud (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
     "  * Built from the source tree, whose git log lists the changes.\n\n"
     " -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")
file(CHMOD ${doc}/changelog PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)

file(GLOB pages ${share}/man/man?/*)
execute_process(COMMAND gzip -9n ${doc}/changelog ${pages} COMMAND_ERROR_IS_FATAL ANY)
