/** Callers in other packages cannot name an ExprContext. */
SqlNode WholeQuery() :
{
    final SqlNode query;
}
{
    query = OrderedQueryOrExpr(ExprContext.ACCEPT_QUERY) { return query; }
}

/** With DISTINCT ON, and with any clause although there is no FROM. */
SqlSelect SqlSelect() :
{
    final Span s;
    final SqlNodeList keywords = new SqlNodeList(SqlParserPos.ZERO);
    final List<SqlNode> items = new ArrayList<SqlNode>();
    final SqlLiteral keyword;
    SqlNodeList distinctOn = null;
    SqlNode from = null;
    SqlNode where = null;
    SqlNodeList groupBy = null;
    SqlNode having = null;
    SqlNodeList windows = null;
    SqlNode qualify = null;
}
{
    <SELECT> { s = span(); }
    [
        LOOKAHEAD(2) <DISTINCT> <ON>
        <LPAREN> distinctOn = ExpressionCommaList(span(), ExprContext.ACCEPT_SUB_QUERY) <RPAREN>
    |
        LOOKAHEAD(1) keyword = AllOrDistinct() { keywords.add(keyword); }
    ]
    AddSelectItem(items) ( <COMMA> AddSelectItem(items) )*
    [ LOOKAHEAD(1) <INTO> { throw Calls.refusal("SELECT INTO; write CREATE TABLE ... AS SELECT", getPos()); } ]
    [ <FROM> from = FromClause() { from = FromItems.commasLast(from); } ]
    [ where = Where() ]
    [ groupBy = GroupBy() ]
    [ having = Having() ]
    [ windows = Window() ]
    [ qualify = Qualify() ]
    {
        return new SqlSelect(s.end(this), keywords, new SqlNodeList(items, Span.of(items).pos()),
            from, where, groupBy, having, windows, qualify,
            distinctOn == null ? null : RowChoice.distinctOn(distinctOn), null, null, null);
    }
}

/** After AS, any word is a name. */
void AddSelectItem(List<SqlNode> list) :
{
    final SqlNode value;
    SqlIdentifier name = null;
}
{
    value = SelectExpression()
    (
        LOOKAHEAD(1) <AS> { KeywordLexer.makeName(getToken(1)); } name = SimpleIdentifier()
    |
        [ name = SimpleIdentifier() ]
    )
    {
        list.add(name == null
            ? value
            : SqlStdOperatorTable.AS.createCall(span().end(value), value, name));
    }
}

/** Counts may be expressions, and FETCH may keep ties. */
SqlNode OrderByLimitOpt(SqlNode query) :
{
    SqlNodeList order = null;
    SqlNode offset = null;
    SqlNode count = null;
    boolean ties = false;
}
{
    [ order = OrderBy(query.isA(SqlKind.QUERY)) ]
    [ LOOKAHEAD(1) offset = Offset() ]
    [
        <LIMIT>
        ( LOOKAHEAD(1) <ALL> | count = Expression(ExprContext.ACCEPT_SUB_QUERY) )
        [
            LOOKAHEAD(<COMMA>, { offset == null }) <COMMA> { offset = count; count = null; }
            ( LOOKAHEAD(1) <ALL> | count = Expression(ExprContext.ACCEPT_SUB_QUERY) )
        ]
    |
        <FETCH> ( <FIRST> | <NEXT> )
        (
            LOOKAHEAD(<ROW> ( <ONLY> | <WITH> ) | <ROWS>)
            { count = SqlLiteral.createExactNumeric("1", getPos()); }
        |
            count = Expression(ExprContext.ACCEPT_SUB_QUERY)
        )
        ( <ROW> | <ROWS> ) ( <ONLY> | <WITH> <TIES> { ties = true; } )
    ]
    [ LOOKAHEAD(<OFFSET>, { offset == null }) offset = Offset() ]
    [
        LOOKAHEAD(<FOR> ( <UPDATE> | <NO> | <KEY> | <IDENTIFIER> ), { query.isA(SqlKind.QUERY) })
        <FOR> { throw Calls.refusal("FOR UPDATE or FOR SHARE, since it locks no rows,", getPos()); }
    ]
    { return RowChoice.of(getPos(), query, order, offset, count, ties); }
}

SqlNode Offset() :
{
    final SqlNode offset;
}
{
    <OFFSET> offset = Expression(ExprContext.ACCEPT_SUB_QUERY) [ LOOKAHEAD(1) ( <ROW> | <ROWS> ) ]
    { return offset; }
}

void AddWithItem(List<SqlWithItem> list, SqlLiteral recursive) :
{
    final SqlIdentifier name;
    SqlNodeList columns = null;
    Boolean materialized = null;
    final SqlNode query;
}
{
    name = SimpleIdentifier()
    [ columns = ParenthesizedSimpleIdentifierList() ]
    <AS> [ <MATERIALIZED> { materialized = true; } | <NOT> <MATERIALIZED> { materialized = false; } ]
    query = ParenthesizedExpression(ExprContext.ACCEPT_QUERY)
    [ LOOKAHEAD(1) ( <SEARCH> | <CYCLE> ) { throw Calls.refusal("SEARCH or CYCLE", getPos()); } ]
    {
        list.add(new SqlWithItem(name.getParserPosition(), name, columns, query,
            new WithOptions(recursive.booleanValue(), materialized)));
    }
}

SqlNode TableRef3(ExprContext exprContext, boolean lateral) :
{
    final SqlNode table;
}
{
    (
        LOOKAHEAD([ <LATERAL> ] CompoundIdentifier() <LPAREN>) table = FunctionInFrom()
    |
        table = CalciteTableRef3(exprContext, lateral)
    )
    { return table; }
}

SqlNode FunctionInFrom() :
{
    final SqlIdentifier name;
    final List<SqlNode> args = new ArrayList<SqlNode>();
    boolean numbered = false;
    SqlIdentifier alias = null;
    SqlNodeList columns = SqlNodeList.EMPTY;
}
{
    [ <LATERAL> ] name = CompoundIdentifier() <LPAREN> [ Arguments(args) ] <RPAREN>
    [ <WITH> <ORDINALITY> { numbered = true; } ]
    [ [ <AS> ] alias = SimpleIdentifier() [ columns = ParenthesizedSimpleIdentifierList() ] ]
    { return FromItems.function(Calls.unqualified(name), args, numbered, alias, columns); }
}
