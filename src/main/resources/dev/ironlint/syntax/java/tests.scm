; The structure of test code. guard.tests.read.Role says what each capture means.

[(line_comment) (block_comment)] @comment
[(string_literal) (character_literal)] @string
(type_arguments) @types
(method_invocation) @call
[(annotation) (marker_annotation)] @mark
(lambda_expression body: (_) @_body) @lambda
(method_declaration name: (_) @_name body: (_) @_body) @function
[(class_declaration name: (_) @_name body: (_) @_body)
 (interface_declaration name: (_) @_name body: (_) @_body)] @group
[(variable_declarator name: (_) @_name value: (_) @_value)
 (assignment_expression left: (identifier) @_name operator: "=" right: (_) @_value)] @binding
[(if_statement condition: (_) @_condition consequence: (_) @_body)
 (while_statement condition: (_) @_condition body: (_) @_body)] @branch
[(enhanced_for_statement name: (_) @_name value: (_) @_value body: (_) @_body)
 (for_statement body: (_) @_body)] @loop
[(try_statement body: (_) @_body) (try_with_resources_statement body: (_) @_body)] @try
(catch_clause body: (_) @_body) @handler
[(switch_block_statement_group) (switch_rule)] @block
[(return_statement) (continue_statement) (break_statement)] @exit
(throw_statement) @raise
(assert_statement) @assert
