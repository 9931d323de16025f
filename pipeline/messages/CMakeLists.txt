slotwise_library(messages SOURCES . USES support PkgConfig::JANSSON)
