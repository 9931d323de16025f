# The default technology is compiled in, and installed for users to start their own from.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS energy.ini fitted.ini)
file(READ energy.ini energy)
file(READ fitted.ini fitted)
file(CONFIGURE OUTPUT ${SLOTWISE_DATA_DIR}/technology.ini CONTENT "${energy}\n${fitted}" @ONLY)
install(FILES ${SLOTWISE_DATA_DIR}/technology.ini DESTINATION share/slotwise)
string(REGEX REPLACE ";[^\n]*\n" "" text "${energy}${fitted}")
string(REPLACE "\n" "\\n" text "${text}")
file(CONFIGURE OUTPUT ${SLOTWISE_GENERATED_DIR}/isa/default_technology.inc CONTENT "\"${text}\"\n" @ONLY)

slotwise_library(isa_area SOURCES . USES isa_machine m)
