# A release build optimises these sources for speed, and all others for size. That keeps the library small, and most of
# it runs rarely or briefly. A source belongs here if it takes about 0.2% or more of some comparison of the benchmark.

set(hot_sources "")

macro(sheen_hot folder)
    foreach(name ${ARGN})
        if(NOT EXISTS ${PROJECT_SOURCE_DIR}/src/${folder}/${name}.cpp)
            message(FATAL_ERROR "cmake/HotSources.cmake names src/${folder}/${name}.cpp, which does not exist")
        endif()
        list(APPEND hot_sources ${PROJECT_SOURCE_DIR}/src/${folder}/${name}.cpp)
    endforeach()
endmacro()

sheen_hot(api compiler module_input source_job stages workspace)
sheen_hot(base arena encoding interner join numbers sort)
sheen_hot(diag sources)
sheen_hot(eval arithmetic convert)
sheen_hot(front/builtins function_table signature)
sheen_hot(front/check access aggregates assignments builtin_calls call_arguments call_graph calls constructors
    conversions declarations exits fold functions initializers names nodes operand_rules operators overloads precision
    scopes selection variables)
sheen_hot(front/dialects sksl_gates)
sheen_hot(front/interface block_layout blocks builtin_variables globals interface layout_qualifiers layout_table
    locations varyings)
sheen_hot(front/link assign)
sheen_hot(front/parse cursor declarations expressions keywords qualifiers sksl_keywords statements types)
sheen_hot(front/preprocess conditionals directive_expression directives expander files lexer macro number preprocessor
    replacement skipping token_shape)
sheen_hot(front/sksl bodies calls coercion constants folding functions host_constants operators simplify_expressions
    swizzles variables)
sheen_hot(front/tree expression type unit)
sheen_hot(ir builder module opcode types)
sheen_hot(layout layout)
sheen_hot(lift access constants context decorations entry_points flow_graph function_body image_types instructions lift
    signatures types vertex_arrays)
sheen_hot(lower builtin_call constants constructors decorations entry_point expressions functions operators places
    statements types variables widening)
sheen_hot(passes/analysis census declarations effects find_instructions inventory outline places pointer_operands
    pointers uses variable_accesses)
sheen_hot(passes/legalize assign_bindings assign_locations buffer_cursor buffer_shapes clone emulate_functions
    erase_layouts expand_components expand_indices expand_inserts fit_buffers flatten_bindings flatten_interface
    flatten_jumps formulas gather_uniforms global_variables hide_stray_indices index_by_invocation isolate_jumps
    legalize_jumps localize_sampled_images loosen_blocks match_signs normalize_rectangles pointer_uses private_copies
    recover_counted_loops remove_names remove_unused_values replace_switches resolve_aliases rewriting separate_samplers
    split_variables term type_copier zero_locals)
sheen_hot(passes/optimize convert_ifs inline_functions inline_plan optimize phis promote_variables region_editor
    remove_dead_branches remove_dead_code remove_dead_stores remove_unused_functions reuse_values simplify unroll_loops)
sheen_hot(passes/optimize/simplify access_chains casts composites floats folding integers jump_values simplifier
    vectors)
sheen_hot(spirv/assemble definitions id_table instructions lexer literal_operands literals operands)
sheen_hot(spirv/binary annotations module_view operand_reader outline)
sheen_hot(spirv/disassemble disassemble instruction_printer literals names)
sheen_hot(spirv/grammar grammar)
sheen_hot(spirv/reflect blocks constants context effects entry_points flow reflect resources stage_interface types
    usage)
sheen_hot(spirv/validate access_chains arithmetic block_layout blocks composites constant_support constants constructs
    control_flow decoration_targets decorations derivatives dominators execution_modes extended flow_graph functions ids
    image_access interfaces loads_and_stores logical_pointers mode_instructions module_layout pointers requirements
    signatures storage_stages type_extents type_facts type_support types usual_flow validate validator variables)
sheen_hot(write/glsl block_layouts builtin_variables call_shapes calls constants context declarations execution_modes
    features functions naming reserved_words resources support types varyings)
sheen_hot(write/hlsl declarations emitter lookups reserved_words spelling)
sheen_hot(write/msl declarations emitter reserved_words spelling)
sheen_hot(write/spirv annotations flow functions globals narrow_types requirements types writer)
sheen_hot(write/text discards emitter emitter_constants emitter_functions expressions foreign_features hazards
    image_operands literals lookups names operator_expressions operators output plan schedule slots speller
    stage_emitter statements survey tidy varyings)
