# Joins files of browser/ into NAME.inc, which html.c includes.
function(slotwise_embed name)
    list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/browser/ OUTPUT_VARIABLE inputs)
    string(JOIN "," joined ${inputs})
    set(output ${SLOTWISE_GENERATED_DIR}/pipeline/page/${name}.inc)
    add_custom_command(OUTPUT ${output} DEPENDS embed.cmake ${inputs} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DINPUTS=${joined} -DOUTPUT=${output}
                -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
    add_custom_target(page_${name} DEPENDS ${output})
endfunction()

slotwise_embed(style page.css)
# Each file uses only those before it.
slotwise_embed(script basics.js model.js waits.js pointing.js listings.js drawing.js overlap.js
               reservations.js lifetimes.js graph.js loops.js answer.js main.js)

slotwise_library(page SOURCES . USES explain AFTER page_style page_script)
