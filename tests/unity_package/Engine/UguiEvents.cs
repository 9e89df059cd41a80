using System;
using UnityEngine.Events;
using UnityEngine.EventSystems;

namespace UnityEngine.Events
{
    public delegate void UnityAction<T>(T value);

    public class UnityEvent<T>
    {
        UnityAction<T> listeners;
        public void AddListener(UnityAction<T> call) => listeners += call;
        public void RemoveListener(UnityAction<T> call) => listeners -= call;
        public void Invoke(T value) => listeners?.Invoke(value);
    }
}

namespace UnityEngine.EventSystems
{
    public abstract class UIBehaviour : MonoBehaviour
    {
        public virtual bool IsActive() => isActiveAndEnabled;
        public bool IsDestroyed() => this == null;
        protected virtual void Awake() { }
        protected virtual void OnEnable() { }
        protected virtual void OnDisable() { }
        protected virtual void OnDestroy() { }
        protected virtual void OnValidate() { }
        protected virtual void Reset() { }
        protected virtual void OnRectTransformDimensionsChange() { }
        protected virtual void OnBeforeTransformParentChanged() { }
        protected virtual void OnTransformParentChanged() { }
        protected virtual void OnDidApplyAnimationProperties() { }
    }

    public class PointerEventData
    {
        public enum InputButton { Left, Right }

        public InputButton button { get; set; }
        public int pointerId { get; set; }
        public Vector2 position { get; set; }
        public Vector2 pressPosition { get; set; }
        public Vector2 scrollDelta { get; set; }
        public Camera pressEventCamera => null;
        public GameObject pointerDrag { get; set; }
    }

    public interface IEventSystemHandler { }

    public interface IInitializePotentialDragHandler : IEventSystemHandler
    {
        void OnInitializePotentialDrag(PointerEventData eventData);
    }

    public interface IBeginDragHandler : IEventSystemHandler { void OnBeginDrag(PointerEventData eventData); }
    public interface IDragHandler : IEventSystemHandler { void OnDrag(PointerEventData eventData); }
    public interface IEndDragHandler : IEventSystemHandler { void OnEndDrag(PointerEventData eventData); }
    public interface IScrollHandler : IEventSystemHandler { void OnScroll(PointerEventData eventData); }

    public static class ExecuteEvents
    {
        public static Action<IBeginDragHandler, PointerEventData> beginDragHandler => (handler, data) =>
            handler.OnBeginDrag(data);
        public static Action<IScrollHandler, PointerEventData> scrollHandler => (handler, data) =>
            handler.OnScroll(data);

        public static GameObject GetEventHandler<T>(GameObject root) =>
            (root.transform.GetComponentInParent<T>() as Component)?.gameObject;

        public static void Execute<T>(GameObject target, PointerEventData data, Action<T, PointerEventData> functor) =>
            functor(target.GetComponent<T>(), data);
    }
}

namespace UnityEngine.UI
{
    public class GraphicRaycaster : UIBehaviour { }
    public class ScrollRect : UIBehaviour { }

    public class Scrollbar : UIBehaviour
    {
        public enum Direction { LeftToRight, RightToLeft, BottomToTop, TopToBottom }

        float current;

        public Direction direction { get; set; }
        public float size { get; set; }
        public UnityEvent<float> onValueChanged { get; } = new UnityEvent<float>();
        public float value { get => current; set => onValueChanged.Invoke(current = value); }
        public void SetValueWithoutNotify(float input) => current = input;
    }
}
