; The structure of test code. guard.tests.read.Role says what each capture means.

(comment) @comment
(string) @string
(call) @call
(decorator) @mark
(lambda body: (_) @_body) @lambda
(function_definition name: (_) @_name body: (_) @_body) @function
(class_definition name: (_) @_name body: (_) @_body) @group
(assignment left: (_) @_name right: (_) @_value) @binding
(module (delete_statement (identifier) @_name) @binding)
[(if_statement condition: (_) @_condition consequence: (_) @_body)
 (elif_clause condition: (_) @_condition consequence: (_) @_body)
 (while_statement condition: (_) @_condition body: (_) @_body)] @branch
(for_statement left: (_) @_name right: (_) @_value body: (_) @_body) @loop
(try_statement body: (_) @_body) @try
(except_clause (block) @_body) @handler
(with_statement (with_clause) @_value body: (_) @_body) @with
(case_clause) @block
[(return_statement) (continue_statement) (break_statement)] @exit
(raise_statement) @raise
(assert_statement) @assert
(expression_statement (comparison_operator)) @discarded
