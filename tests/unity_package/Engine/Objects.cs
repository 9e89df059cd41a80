using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public class Object
    {
        internal bool destroyed;
        public virtual string name { get; set; }
        public HideFlags hideFlags { get; set; }

        public static bool operator ==(Object a, Object b) => ReferenceEquals(Alive(a), Alive(b));
        public static bool operator !=(Object a, Object b) => !(a == b);
        public static implicit operator bool(Object a) => a != null;
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();
        public int GetInstanceID() => GetHashCode();

        public static void Destroy(Object target) => DestroyImmediate(target);
        public static void DestroyImmediate(Object target) => Alive(target)?.Die();

        public static T Instantiate<T>(T original, Transform parent, bool worldPositionStays) where T : Object =>
            (original as Component).gameObject.Copy(parent).GetComponent<T>();

        internal virtual void Die() => destroyed = true;
        static Object Alive(Object a) => a is null || a.destroyed ? null : a;
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> components = new List<Component>();

        public GameObject(string name, params Type[] types)
        {
            this.name = name;
            transform = (Transform)AddComponent(typeof(RectTransform));
            foreach (Type type in types.Where(type => type != typeof(RectTransform)))
                AddComponent(type);
        }

        public Transform transform { get; }
        public int layer { get; set; }
        public bool activeSelf { get; private set; } = true;
        public bool activeInHierarchy { get; private set; } = true;

        public void SetActive(bool value)
        {
            activeSelf = value;
            Refresh();
        }

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));
        public T GetComponent<T>() => TryGetComponent(out T found) ? found : default;

        public bool TryGetComponent<T>(out T component)
        {
            foreach (Component candidate in components)
            {
                if (candidate is T found)
                {
                    component = found;
                    return true;
                }
            }
            component = default;
            return false;
        }

        Component AddComponent(Type type)
        {
            var component = (Component)Activator.CreateInstance(type, true);
            component.gameObject = this;
            components.Add(component);
            (component as Behaviour)?.Refresh();
            return component;
        }

        internal void Refresh()
        {
            bool active = activeSelf && (transform.parent == null || transform.parent.gameObject.activeInHierarchy);
            if (active == activeInHierarchy)
                return;
            activeInHierarchy = active;
            for (int i = 0; i < components.Count; i++)
                (components[i] as Behaviour)?.Refresh();
            for (int i = 0; i < transform.childCount; i++)
                transform.GetChild(i).gameObject.Refresh();
        }

        internal void Send(string message)
        {
            for (int i = 0; i < components.Count && activeInHierarchy; i++)
                (components[i] as MonoBehaviour)?.Receive(message);
        }

        /// <summary>Copies what Unity would save. References into the original are not redirected.</summary>
        internal GameObject Copy(Transform parent)
        {
            var copy = new GameObject(name);
            copy.SetActive(false);
            copy.transform.SetParent(parent, false);
            foreach (Component component in components)
            {
                Component twin = component is Transform ? copy.transform : copy.AddComponent(component.GetType());
                foreach (FieldInfo field in Members(component.GetType()).OfType<FieldInfo>())
                {
                    if (field.IsPublic || field.IsDefined(typeof(SerializeField)))
                        field.SetValue(twin, field.GetValue(component));
                }
            }
            ((RectTransform)copy.transform).Resize();
            for (int i = 0; i < transform.childCount; i++)
                transform.GetChild(i).gameObject.Copy(copy.transform);
            copy.SetActive(activeSelf);
            return copy;
        }

        internal static IEnumerable<MemberInfo> Members(Type type) => type == null
            ? Enumerable.Empty<MemberInfo>()
            : type.GetMembers(
                BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly)
                .Concat(Members(type.BaseType));

        internal override void Die()
        {
            SetActive(false);
            while (transform.childCount > 0)
                transform.GetChild(transform.childCount - 1).gameObject.Die();
            transform.SetParent(null, false);
            while (components.Count > 0)
                components[^1].Die();
            base.Die();
        }
    }

    public class Component : Object
    {
        GameObject owner;

        public GameObject gameObject
        {
            get => destroyed ? throw new InvalidOperationException("The component was destroyed") : owner;
            internal set => owner = value;
        }

        public Transform transform => gameObject.transform;
        public override string name { get => gameObject.name; set => gameObject.name = value; }
        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);

        public T[] GetComponents<T>() => gameObject.components.OfType<T>().ToArray();

        public T GetComponentInParent<T>(bool includeInactive = false) =>
            TryGetComponent(out T found) || transform.parent == null
                ? found : transform.parent.GetComponentInParent<T>();

        public void GetComponents(Type type, List<Component> results)
        {
            results.Clear();
            foreach (Component component in gameObject.components)
            {
                if (type.IsInstanceOfType(component))
                    results.Add(component);
            }
        }

        public void GetComponentsInChildren<T>(bool includeInactive, List<T> result)
        {
            result.Clear();
            result.AddRange(transform.Descend().Where(below => includeInactive || below.gameObject.activeInHierarchy)
                .SelectMany(below => below.gameObject.components.OfType<T>()));
        }

        internal override void Die()
        {
            gameObject.components.Remove(this);
            base.Die();
        }
    }

    public class Behaviour : Component
    {
        [SerializeField] bool isEnabled = true;

        public bool isActiveAndEnabled { get; private set; }

        public bool enabled
        {
            get => isEnabled;
            set
            {
                isEnabled = value;
                Refresh();
            }
        }

        internal virtual void Refresh() => isActiveAndEnabled = isEnabled && gameObject.activeInHierarchy;
    }

    public class MonoBehaviour : Behaviour
    {
        static readonly Dictionary<(Type, string), MethodInfo> Methods = new Dictionary<(Type, string), MethodInfo>();
        bool isAwake;

        internal void Receive(string message)
        {
            if (!Methods.TryGetValue((GetType(), message), out MethodInfo method))
                Methods[(GetType(), message)] = method = Find(message);
            method?.Invoke(this, BindingFlags.DoNotWrapExceptions, null, null, null);
        }

        internal override void Refresh()
        {
            bool was = isActiveAndEnabled;
            if (!isAwake && gameObject.activeInHierarchy)
            {
                isAwake = true;
                Receive("Awake");
                if (Find("LateUpdate") != null)
                    Player.Updated.Add(this);
            }
            base.Refresh();
            if (was != isActiveAndEnabled)
                Receive(was ? "OnDisable" : "OnEnable");
        }

        internal override void Die()
        {
            enabled = false;
            if (isAwake)
                Receive("OnDestroy");
            Player.Updated.Remove(this);
            base.Die();
        }

        MethodInfo Find(string message) =>
            GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic) ??
            GameObject.Members(GetType().BaseType).OfType<MethodInfo>()
                .FirstOrDefault(method => method.Name == message);
    }

    /// <summary>Not Unity's: what tests use to run frames and to see what happened.</summary>
    public static class Player
    {
        internal static readonly List<MonoBehaviour> Updated = new List<MonoBehaviour>();
        public static readonly List<string> Errors = new List<string>();
        /// <summary>A RectTransform for each time that one of its properties was set.</summary>
        public static readonly List<RectTransform> Writes = new List<RectTransform>();

        public static void Frame()
        {
            Writes.Clear();
            for (int i = 0; i < Updated.Count; i++)
            {
                if (Updated[i].isActiveAndEnabled)
                    Updated[i].Receive("LateUpdate");
            }
            Canvas.ForceUpdateCanvases();
        }

        /// <summary>As Unity 6000.6 does it when domain reloads are off.</summary>
        public static void EnterPlayMode(Assembly scripts)
        {
            Canvas.ForgetListeners();
            UI.CanvasUpdateRegistry.Clear();
            foreach (MethodInfo method in scripts.GetTypes()
                .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.NonPublic))
                .Where(method => method.IsDefined(typeof(RuntimeInitializeOnLoadMethodAttribute))))
                method.Invoke(null, null);
        }
    }

    public enum RuntimeInitializeLoadType { BeforeSceneLoad = 1 }

    public sealed class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { }
    }

    public static class Time
    {
        public static float unscaledDeltaTime => 1f / 60;
    }

    public static class Application
    {
        public static bool isPlaying => true;
    }

    public static class Debug
    {
        public static void Log(object message) { }
        public static void LogError(object message, Object context = null) => Player.Errors.Add(message.ToString());
        public static void LogException(Exception exception, Object context = null) => LogError(exception);
    }
}
