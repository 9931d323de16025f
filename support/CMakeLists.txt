slotwise_library(support SOURCES . USES PkgConfig::GLIB PkgConfig::INIH m)
