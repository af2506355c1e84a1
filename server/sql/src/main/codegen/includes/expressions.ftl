SqlNode Expression(ExprContext exprContext) :
{
    final List<Object> items;
}
{
    items = Expression2(exprContext) { return Precedence.toTree(items); }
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
    (
        <CONCAT> { operator = LooseOperators.CONCAT; }
    |
        <AMPERSAND> { operator = LooseOperators.BIT_AND; }
    |
        <CARET> { operator = LooseOperators.POWER; }
    |
        <AT> <TIME> <ZONE> { operator = LooseOperators.AT_TIME_ZONE; }
    |
        ( <OTHER_OPERATOR> | <HOOK> ) { operator = LooseOperators.named(token.image); }
    )
    {
        checkNonQueryExpression(exprContext);
        list.add(new SqlParserUtil.ToTreeListItem(operator, getPos()));
    }
    AddExpression2b(list, ExprContext.ACCEPT_SUB_QUERY)
}

/** a[i] and a[i:j], which bind more tightly than any operator. */
void Subscript(List<Object> list, ExprContext exprContext, Span s) :
{
    SqlNode from = null;
    SqlNode to = null;
    boolean slice = false;
}
{
    <LBRACKET> { checkNonQueryExpression(exprContext); }
    [ from = Expression(ExprContext.ACCEPT_SUB_QUERY) ]
    [ LOOKAHEAD(1) <COLON> { slice = true; } [ to = Expression(ExprContext.ACCEPT_SUB_QUERY) ] ]
    <RBRACKET>
    {
        Object last = list.remove(list.size() - 1);
        if (!(last instanceof SqlNode) || (from == null && !slice)) {
            throw new ParseException();
        }
        SqlNode array = (SqlNode) last;
        SqlParserPos pos = Span.of(array).end(this);
        list.add(slice
            ? Calls.slice(pos, array, from, to)
            : Calls.function("$item", pos, ImmutableList.of(array, from)));
    }
}

/** Text has one order, so a collation either names it or is refused. */
void Collation(List<Object> list, ExprContext exprContext, Span s) :
{
    final SqlIdentifier name;
}
{
    <COLLATE> name = CompoundIdentifier() { Calls.checkCollation(name); }
}

SqlDataTypeSpec DataType() :
{
    final SqlDataTypeSpec element;
    boolean array = false;
}
{
    element = CalciteDataType()
    ( LOOKAHEAD(1) <LBRACKET> [ <UNSIGNED_INTEGER_LITERAL> ] <RBRACKET> { array = true; } )*
    {
        SqlParserPos pos = Span.of(element).end(this);
        return !array ? element : new SqlDataTypeSpec(
            new SqlCollectionTypeNameSpec(element.getTypeNameSpec(), SqlTypeName.ARRAY, pos), pos);
    }
}

SqlDynamicParam DynamicParam() :
{
}
{
    ( <HOOK> | <NUMBERED_PARAMETER> )
    { return new SqlDynamicParam(((KeywordLexer) token_source).indexOfParameter(token), getPos()); }
}

/** Any function may have ORDER BY among its arguments, which means WITHIN GROUP. */
SqlCall NamedCall() :
{
    final SqlIdentifier name;
    final Span s;
    final List<SqlNode> args = new ArrayList<SqlNode>();
    SqlLiteral quantifier = null;
    SqlNodeList order = null;
}
{
    name = FunctionName() { s = span(); }
    <LPAREN>
    [
        LOOKAHEAD(1) <STAR> { args.add(SqlIdentifier.star(getPos())); }
    |
        [ LOOKAHEAD(1) quantifier = AllOrDistinct() ] Arguments(args) [ order = OrderBy(true) ]
    ]
    <RPAREN>
    {
        SqlCall call = createCall(Calls.unqualified(name), s.end(this),
            SqlFunctionCategory.USER_DEFINED_FUNCTION, quantifier, args);
        return order == null
            ? call
            : SqlStdOperatorTable.WITHIN_GROUP.createCall(s.end(this), call, order);
    }
}

void Arguments(List<SqlNode> args) :
{
    final SqlNode query;
}
{
    LOOKAHEAD(<SELECT> | <WITH> | <VALUES>) query = WholeQuery() { args.add(query); }
|
    AddArg(args, ExprContext.ACCEPT_SUB_QUERY)
    ( <COMMA> AddArg(args, ExprContext.ACCEPT_SUB_QUERY) )*
}

SqlWindow WindowSpecification() :
{
    final Span s;
    SqlIdentifier base = null;
    SqlNodeList partition = SqlNodeList.EMPTY;
    SqlNodeList order = SqlNodeList.EMPTY;
    Token unit = null;
    SqlNode start = null;
    SqlNode end = null;
    SqlLiteral exclusion = SqlWindow.createExcludeNoOthers(SqlParserPos.ZERO);
}
{
    <LPAREN> { s = span(); }
    [ base = SimpleIdentifier() ]
    [ <PARTITION> <BY> partition = ExpressionCommaList(span(), ExprContext.ACCEPT_SUB_QUERY) ]
    [ order = OrderBy(true) ]
    [
        ( unit = <ROWS> | unit = <RANGE> | unit = <GROUPS> )
        ( <BETWEEN> start = WindowRange() <AND> end = WindowRange() | start = WindowRange() )
        exclusion = WindowExclusion()
    ]
    <RPAREN>
    {
        SqlParserPos pos = s.end(this);
        if (unit != null && unit.kind == GROUPS) {
            start = Calls.groupsBound(start, true);
            end = Calls.groupsBound(end == null ? SqlWindow.createCurrentRow(pos) : end, false);
        }
        return SqlWindow.create(null, base, partition, order,
            SqlLiteral.createBoolean(unit != null && unit.kind != RANGE, pos),
            start, end, null, exclusion, pos);
    }
}
