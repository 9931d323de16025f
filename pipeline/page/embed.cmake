# cmake -DINPUTS=FILE,... -DOUTPUT=FILE -P embed.cmake: the files' bytes, as a C initializer.
string(REPLACE "," ";" inputs "${INPUTS}")
set(bytes "")
foreach(input ${inputs})
    file(READ ${input} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," listed "${hex}")
    string(APPEND bytes "${listed}\n")
endforeach()
file(WRITE ${OUTPUT} "${bytes}")
