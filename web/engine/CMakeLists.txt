# The library as WebAssembly, for the page's worker. scripts/page builds it.
add_executable(engine bridge.c multiply.c)
target_link_libraries(engine PRIVATE gamecalc_core)
set(functions open close set load_file ask)
list(TRANSFORM functions PREPEND _gamecalc_)
string(JOIN , functions ${functions} _bridge_watch _bridge_render _bridge_messages)
set_target_properties(engine PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
target_link_options(engine PRIVATE
  --js-library ${CMAKE_CURRENT_SOURCE_DIR}/imports.js -sEXPORTED_FUNCTIONS=${functions}
  -sEXPORTED_RUNTIME_METHODS=ccall,FS,HEAPU8 -sINCOMING_MODULE_JS_API=instantiateWasm
  -sMODULARIZE -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sMIN_SAFARI_VERSION=150000
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=1GB -sSTACK_SIZE=8MB -sABORTING_MALLOC
  -sDEFAULT_TO_CXX=0 LINKER:--wrap=__gmpn_addmul_1)
