// How a kernel's reference build tells the host what it does. Probes in its code append records to
// a log on the core, which the host reads whenever it is full and at the end of the launch; a
// system call for each access would be several times slower. The compiler, the probes' functions on
// the core and the host all include this file.
#pragma once

#include <stdint.h>

// The symbols of a reference build.
#define CHECK_LOG_SYMBOL "__slotwise_check_log"         // a CheckLog
#define CHECK_FILLER_SYMBOL "__slotwise_check_filler"   // the value of all that is undefined
#define CHECK_SITES_SYMBOL "__slotwise_check_sites"     // an array of CheckSite
#define CHECK_TEXT_SYMBOL "__slotwise_check_text"       // the strings that the sites name
#define CHECK_PRIVATE_SYMBOL "__slotwise_check_private" // the watched variables, far apart
#define CHECK_LOCAL_SYMBOL "__slotwise_check_local"

// The probes' functions. Each takes the three fields of a CheckRecord.
#define CHECK_NOTE_FUNCTION "__slotwise_check_note"
#define CHECK_WRITE_FUNCTION "__slotwise_check_write" // also finds whether memory changes
#define CHECK_TURN_FUNCTION "__slotwise_check_turn"   // for SITE_ENTRY and SITE_RESUME
#define CHECK_ITEM_FUNCTION "__slotwise_check_item"   // takes nothing; gives the running work-item
#define CHECK_RESUME_FUNCTION "__slotwise_check_resume" // a TurnObserver (vectorize/turns_abi.h)

typedef enum CheckCall {
    SYS_CHECK_LOG_FULL = 136,   // ()
    SYS_CHECK_NEXT_GROUP = 137, // () -> the filler's byte; it empties the log too
} CheckCall;

// A comment gives the `value` of the site's records.
typedef enum SiteKind {
    SITE_ENTRY,  // the work-item's number in its group
    SITE_RESUME, // likewise, after a barrier
    SITE_BARRIER,
    SITE_RETURN,
    SITE_ACQUIRE, // a fence after which other work-items' writes may be read
    // Lends its line to the sites of a built-in function, which have none. The value is 1 before
    // and -1 after a call that may lead to a barrier, and otherwise 0.
    SITE_CALL,
    SITE_READ,       // the address, as for the next four
    SITE_WHOLE_READ, // of a vector or a struct, which may have parts that nothing ever writes
    SITE_WRITE,
    SITE_ATOMIC_WRITE,
    SITE_ATOMIC,      // an update
    SITE_INDEX,       // into an array in a struct, or a constant one, of `size` elements
    SITE_ROW_INDEX,   // into an array in an array
    SITE_UNSPECIFIED, // whether an operation has a result that OpenCL leaves open
    // These have no records.
    SITE_RELAXED_MATHS,
    SITE_PRIVATE_VARIABLE,
    SITE_LOCAL_VARIABLE,
} SiteKind;

typedef struct CheckSite {
    uint32_t kind; // a SiteKind
    uint32_t file; // in the text, like `name`
    uint32_t line; // 0 in a built-in function
    uint32_t name;
    // Of an atomic: the same number for those that commute, or 0 if it commutes with none.
    uint32_t operation;
    uint32_t result_is_used; // of an atomic or a call
    uint32_t size;           // of a variable
    uint32_t offset;         // of its first copy, from its symbol
    uint32_t stride;         // to the next work-item's copy; 0 if they all use one
    uint32_t margin;         // the unused bytes on each side of the copies
} CheckSite;

typedef struct CheckRecord {
    uint32_t site;
    uint32_t value;
    uint32_t size; // of an access
} CheckRecord;

// Set in the `site` of a write that left other bytes than it found.
#define CHECK_CHANGED UINT32_C(0x80000000)

// Stand in the `site` of a record that says which work-item goes on, after it met the other lanes
// of its sub-group. The `size` is that of a sub-group.
enum { CHECK_AFTER_EXCHANGE = 0x7ffffffe, CHECK_AFTER_SUB_GROUP_BARRIER = 0x7fffffff };

enum { CHECK_LOG_RECORDS = 2048, CHECK_FILLER_BYTES = 128 };

typedef struct CheckLog {
    uint32_t count;
    CheckRecord records[CHECK_LOG_RECORDS];
} CheckLog;
