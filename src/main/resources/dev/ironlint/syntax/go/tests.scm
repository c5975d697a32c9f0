; The structure of test code. guard.tests.read.Role says what each capture means.

(comment) @comment
[(interpreted_string_literal) (raw_string_literal) (rune_literal)] @string
(call_expression) @call
(func_literal body: (_) @_body) @lambda
[(function_declaration name: (_) @_name body: (_) @_body)
 (method_declaration name: (_) @_name body: (_) @_body)] @function
[(short_var_declaration left: (_) @_name right: (_) @_value)
 (assignment_statement left: (_) @_name operator: "=" right: (_) @_value)
 (var_spec . (identifier) @_name value: (_) @_value)
 (const_spec . (identifier) @_name value: (_) @_value)] @binding
(if_statement condition: (_) @_condition consequence: (_) @_body) @branch
(expression_case value: (_) @_condition (statement_list) @_body) @branch
(for_statement body: (_) @_body) @loop
[(type_case) (communication_case) (default_case)] @block
[(return_statement) (continue_statement) (break_statement)] @exit
