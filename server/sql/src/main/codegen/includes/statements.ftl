/** EXPLAIN, DESCRIBE, and the statements that change a session. */
SqlNode RollcallCommand() :
{
    final Span s;
    final SqlNode operand;
    final SqlIdentifier name;
    Command.Verb verb = Command.Verb.EXPLAIN;
}
{
    (
        ( <EXPLAIN> | <DESC> | <DESCRIBE> ) { s = span(); }
        (
            LOOKAHEAD([ <TABLE> ] CompoundIdentifier() ( <EOF> | <SEMICOLON> ))
            [ <TABLE> ] operand = CompoundIdentifier() { verb = Command.Verb.DESCRIBE; }
        |
            [ <ANALYZE> { verb = Command.Verb.EXPLAIN_ANALYZE; } | <PLAN> <FOR> ]
            operand = OrderedQueryOrExpr(ExprContext.ACCEPT_QUERY)
        )
        { return new Command(verb, s.end(this), operand); }
    |
        LOOKAHEAD(<SET> <SCHEMA>)
        <SET> { s = span(); } <SCHEMA> operand = SettingValue()
        { return new Command(Command.Verb.USE, s.end(this), operand); }
    |
        <SET> { s = span(); } name = SimpleIdentifier() ( <EQ> | <TO> ) operand = SettingValue()
        { return new Command(Command.Verb.SET, s.end(this), name, operand); }
    |
        <USE> { s = span(); } operand = CompoundIdentifier()
        { return new Command(Command.Verb.USE, s.end(this), operand); }
    )
}

SqlNode SettingValue() :
{
    final SqlNode value;
}
{
    ( value = Literal() | value = SimpleIdentifier() | <ON> { value = SqlLiteral.createBoolean(true, getPos()); } )
    { return value; }
}

/** PostgreSQL's x::type. */
void PostfixCast(List<Object> list, ExprContext exprContext, Span s) :
{
    final SqlDataTypeSpec type;
}
{
    <DOUBLE_COLON>
    {
        checkNonQueryExpression(exprContext);
        list.add(new SqlParserUtil.ToTreeListItem(SqlLibraryOperators.INFIX_CAST, getPos()));
    }
    type = DataType() { list.add(type); }
}

/** Comes before Calcite's rule for the same tokens. */
void LooseOperator(List<Object> list, ExprContext exprContext, Span s) :
{
    final SqlOperator operator;
}
{
    ( <CONCAT> { operator = LooseOperators.CONCAT; } | <AMPERSAND> { operator = LooseOperators.BIT_AND; } )
    {
        checkNonQueryExpression(exprContext);
        list.add(new SqlParserUtil.ToTreeListItem(operator, getPos()));
    }
    AddExpression2b(list, ExprContext.ACCEPT_SUB_QUERY)
}
