package io.rollcall.node.internal.statement;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Wrapper;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Passes calls on to a JDBC object. A proxy equals only itself. */
abstract class JdbcProxy implements InvocationHandler {
  final Object target;

  JdbcProxy(Object target) {
    this.target = target;
  }

  abstract @Nullable Object handle(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable;

  @Override
  @SuppressWarnings("ReferenceEquality")
  public final @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    if (arguments != null && arguments.length == 1) {
      if (method.getName().equals("equals")) {
        return proxy == arguments[0];
      }
      if (arguments[0] instanceof Class<?> type && method.getDeclaringClass() == Wrapper.class) {
        Object wrapped = unwrapped(proxy, type);
        if (wrapped != null) {
          return method.getName().equals("unwrap") ? wrapped : true;
        }
      }
    }
    return handle(proxy, method, arguments);
  }

  /** Null to ask the target. A pool's connection unwraps only to the driver's, never to itself. */
  @Nullable Object unwrapped(Object proxy, Class<?> type) {
    return type.isInstance(proxy) ? proxy : type.isInstance(target) ? target : null;
  }

  final Object proxy(Class<?>... interfaces) {
    return Proxy.newProxyInstance(JdbcProxy.class.getClassLoader(), interfaces, this);
  }

  final @Nullable Object pass(Method method, Object @Nullable [] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNullElse(e.getCause(), e);
    }
  }
}
