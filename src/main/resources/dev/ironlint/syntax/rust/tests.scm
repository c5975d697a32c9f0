; The structure of test code. guard.tests.read.Role says what each capture means.

[(line_comment) (block_comment)] @comment
[(string_literal) (raw_string_literal) (char_literal)] @string
(type_arguments) @types
[(call_expression) (macro_invocation)] @call
[(attribute_item) (inner_attribute_item)] @mark
(closure_expression body: (_) @_body) @lambda
(function_item name: (_) @_name body: (_) @_body) @function
[(mod_item name: (_) @_name body: (_) @_body) (impl_item type: (_) @_name body: (_) @_body)] @group
(mod_item name: (_) @_name !body) @include
[(let_declaration pattern: _ @_name value: (_) @_value)
 (assignment_expression left: (identifier) @_name right: (_) @_value)
 (const_item name: (_) @_name value: (_) @_value)
 (static_item name: (_) @_name value: (_) @_value)] @binding
[(if_expression condition: (_) @_condition consequence: (_) @_body)
 (while_expression condition: (_) @_condition body: (_) @_body)
 (match_expression value: (_) @_condition body: (_) @_body)] @branch
[(for_expression pattern: (_) @_name value: (_) @_value body: (_) @_body)
 (loop_expression body: (_) @_body)] @loop
[(match_arm) (async_block)] @block
[(return_expression) (continue_expression) (break_expression)] @exit
(expression_statement (try_expression)) @propagated
