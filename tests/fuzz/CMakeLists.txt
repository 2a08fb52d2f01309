add_executable(fuzz_rules fuzz_rules.c mutate.c)
target_link_libraries(fuzz_rules PRIVATE gamecalc_core)
target_link_options(fuzz_rules PRIVATE -fsanitize=fuzzer)
# Only scripts/fuzz builds it, with clang.
set_target_properties(fuzz_rules PROPERTIES EXCLUDE_FROM_ALL ON)
