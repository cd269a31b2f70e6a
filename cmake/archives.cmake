# What `make package` makes: a .deb, and a tarball that can be unpacked anywhere.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME seam)
set(CPACK_PACKAGE_VENDOR "The Seam authors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
set(CPACK_PACKAGE_DESCRIPTION "Libraries, headers and the seam program, for games in C and JSON.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME seam-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# What building a game against the static libraries takes.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc, libc6-dev, cmake, make, pkg-config, libepoxy-dev, libsdl2-dev, \
libsndfile1-dev, libmpg123-dev, libsamplerate0-dev, libbullet-dev, libwebp-dev, libexpat1-dev, libzstd-dev, \
libdraco-dev, libmeshoptimizer-dev, \
libharfbuzz-dev, libfreetype-dev, libfribidi-dev, libunibreak-dev, libthai-dev, libcurl4-openssl-dev")
include(CPack)
