using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace Gesso.Tests
{
    sealed class ViewTests : Fixture
    {
        int binds;

        T Make<T>(float width, float height, float rowSize, RectTransform prefab = null) where T : ListView
        {
            var list = Child<T>(Screen, width, height);
            prefab ??= Child(Screen);
            prefab.gameObject.SetActive(false);
            (list.prefabs, list.rowSize) = (new[] { prefab }, rowSize);
            list.Bind += _ => binds++;
            return list;
        }

        static List<ListCell> Cells(ListView list, bool withPooled = false)
        {
            var cells = new List<ListCell>();
            list.GetComponentsInChildren(withPooled, cells);
            return cells;
        }

        static ListCell Cell(ListView list, int row) => Cells(list).Single(cell => cell.Row == row);

        /// <summary>As the EventSystem does it, in ten frames.</summary>
        static PointerEventData Drag(Component view, Vector2 distance)
        {
            var data = new PointerEventData { pointerDrag = view.gameObject, position = distance / 100 };
            view.GetComponent<IBeginDragHandler>().OnBeginDrag(data);
            for (int step = 0; step < 10; step++)
            {
                data.position += distance / 10;
                data.pointerDrag.GetComponent<IDragHandler>().OnDrag(data);
                Player.Frame();
            }
            return data;
        }

        public void TheMillionthRowIsPlacedExactly()
        {
            var list = Make<ListView>(200, 510, 17);
            list.Count = 1_000_000;
            list.ScrollToRow(-1);
            Player.Frame();
            Equal(list.Offset, 16_999_490);
            Expect(Cells(list).Select(cell => cell.Row).OrderBy(row => row)
                .SequenceEqual(Enumerable.Range(999_970, 30)));
            At(Cell(list, 999_999), 0, 493, 200, 17, list);
        }

        public void ScrollingReusesCellsAndMakesNoGarbage()
        {
            var list = Make<ListView>(200, 500, 50);
            list.Count = 100_000;
            list.ScrollTo(10);
            Player.Frame();
            list.ScrollTo(20);
            Player.Frame();
            Equal((Player.Writes.Count, binds), (1, 11));
            list.ScrollTo(70);
            Player.Frame();
            Equal((Player.Writes.Count, binds), (2, 12));
            Equal(Garbage(() =>
            {
                list.ScrollTo(list.Offset + 137);
                Player.Frame();
            }), 0);
            Equal(Cells(list, true).Count, 11);
        }

        public void RowsPutInFrontMoveNothingInView()
        {
            var list = Make<ListView>(200, 300, 40);
            list.Count = 100;
            list.ScrollTo(1010);
            Player.Frame();
            list.Insert(0, 5);
            Player.Frame();
            Equal((list.Offset, list.Count), (1210, 105));
            At(Cell(list, 30), 0, -10, 200, 40, list);
            list.Remove(0, 105);
            Player.Frame();
            Equal(Cells(list).Count, 0);
        }

        public void SettingsMayChangeAtAnyTime()
        {
            var list = Make<ListView>(200, 300, 40);
            list.Count = 100;
            list.gap = 10;
            list.ScrollTo(1010);
            Player.Frame();
            At(Cell(list, 21), 0, 40, 200, 40, list);
            list.gap = 0;
            Player.Frame();
            At(Cell(list, 21), 0, 30, 200, 40, list);

            var view = Child<ScrollView>(Screen, 200, 100);
            view.content = Child(view, 200, 5000);
            view.ScrollTo(new Vector2(0, 70));
            view.feel.inertia = false;
            Player.Frame();
            view.OnEndDrag(Drag(view, new Vector2(0, 100)));
            Frames(30);
            At(view.content, 0, -170, 200, 5000);
        }

        public void ARefreshedRowKeepsItsCell()
        {
            var list = Make<ListView>(200, 100, 20);
            list.Count = 100;
            Player.Frame();
            list.Refresh(1, 2);
            Player.Frame();
            Equal((binds, Player.Writes.Count), (7, 0));
        }

        public void RowsOutOfRangeAreRefused()
        {
            var list = Make<ListView>(200, 300, 40);
            list.Count = 3;
            Throws<ArgumentException>(() => list.Remove(2, 2));
            Throws<ArgumentException>(() => list.Insert(-1));
            Throws<ArgumentException>(() => list.Count = -1);
            Equal(list.Count, 3);
        }

        public void RowsTakeTheHeightOfTheirWrappedText()
        {
            Builder prefab = Builder.On(Child(Screen)).Padding(5);
            prefab.Box().Width(Size.Fill()).With(out Text _);
            var list = Make<ListView>(110, 300, 100, prefab.Transform);
            Text TextOf(ListCell cell) => cell.transform.GetChild(0).GetComponent<Text>();
            list.measureRows = true;
            list.Bind += cell => TextOf(cell).text = new string('x', 10 * (1 + cell.Row % 3));
            list.Count = 1000;
            Player.Frame();
            At(Cell(list, 5), 0, 230, 110, 70, list);
            At(TextOf(Cell(list, 5)), 5, 5, 100, 60);
            TextOf(Cell(list, 4)).text = "x";
            Frames(2);
            At(Cell(list, 5), 0, 210, 110, 70, list);
            Frames(2);
            Equal(Player.Writes.Count, 0);
        }

        public void AHeaderSticksAboveItsRows()
        {
            var list = Make<ListView>(200, 100, 20);
            (list.prefabs, list.KindOf) =
                (list.prefabs.Append(Label(Screen, 1).rectTransform).ToArray(), row => row % 10 == 0 ? 1 : 0);
            list.Count = 30;
            list.SetHeaders(new[] { 0, 10, 20 });
            foreach (var (offset, top) in new[] { (70, 0), (75, 0), (185, -5), (190, -10) })
            {
                list.ScrollTo(offset);
                Player.Frame();
                At(Cell(list, 0), 0, top, 200, 20, list);
                Equal(Cells(list).Last().Row, 0);
            }
            Expect(Cells(list).All(cell => cell.TryGetComponent(out Text _) == (cell.Row % 10 == 0)));
        }

        public void AShortLoopRepeatsItsRows()
        {
            var list = Make<ListView>(250, 40, 50);
            list.horizontal = list.loop = true;
            list.Count = 2;
            Player.Frame();
            list.ScrollTo(-50);
            Player.Frame();
            Equal(string.Concat(Cells(list).OrderBy(cell => RectOf(cell, list).x).Select(cell => cell.Row)), "10101");
        }

        public void BindMayEditTheListOrThrow()
        {
            var list = Make<ListView>(200, 100, 20);
            list.Bind += cell =>
            {
                if (cell.Row == 2 && list.Count == 3)
                    list.Insert(3, 10);
                if (cell.Row == 3)
                    throw new FormatException();
            };
            list.Count = 3;
            Player.Frame();
            Equal(string.Concat(Cells(list).Select(cell => cell.Row).OrderBy(row => row)), "01234");
            Expect(Player.Errors.Single().Contains(nameof(FormatException)));
            Player.Errors.Clear();
        }

        public void AGridFitsItsColumnsToItsWidth()
        {
            var grid = Make<GridView>(340, 300, 1);
            (grid.gap, grid.padding, grid.cellAspect) = (10, 10, 2);
            grid.Count = 1000;
            Player.Frame();
            At(Cell(grid, 4), 120, 70, 100, 50, grid);
            ((RectTransform)grid.transform).sizeDelta = new Vector2(270, 300);
            Player.Frame();
            At(Cell(grid, 4), 10, 150, 120, 60, grid);
        }

        public void ContentFollowsTheFingerThenCoastsAndStops()
        {
            var view = Child<ScrollView>(Screen, 200, 100);
            view.content = Child(view, 200, 5000);
            Player.Frame();
            At(view.content, 0, 0, 200, 5000);
            PointerEventData finger = Drag(view, new Vector2(30, 100));
            At(view.content, 0, -100, 200, 5000);
            view.OnEndDrag(finger);
            Frames(600);
            // 600 units a second, against a friction of 2.
            Expect(!view.IsMoving && Math.Abs(view.Offset.y - 400) < 10, view.Offset.ToString());
            Equal(Player.Writes.Count, 0);
        }

        public void TheWheelAndAScrollbarMoveAList()
        {
            var list = Make<ListView>(200, 100, 20);
            var bar = list.verticalScrollbar = Child<Scrollbar>(Screen);
            bar.direction = Scrollbar.Direction.BottomToTop;
            (list.enabled, list.enabled, list.Count) = (false, true, 20);
            Player.Frame();
            list.OnScroll(new PointerEventData { scrollDelta = new Vector2(0, -1) });
            Frames(120);
            Equal((list.Offset, bar.value, bar.size), (60, 0.8f, 0.25f));
            bar.value = 0;
            Player.Frame();
            At(Cell(list, 19), 0, 80, 200, 20, list);
        }

        public void ADragAcrossAListGoesToTheViewAroundIt()
        {
            var outer = Child<ScrollView>(Screen, 200, 100);
            outer.content = Child(outer, 200, 1000);
            var shelf = Make<ListView>(200, 50, 50);
            shelf.transform.SetParent(outer.content, false);
            (shelf.horizontal, shelf.Count) = (true, 50);
            Player.Frame();
            Drag(shelf, new Vector2(-5, 40));
            Equal((Math.Round(outer.Offset.y), shelf.Offset), (40, 0));
        }

        public void TheSampleFillsItsList()
        {
            var sample = Screen.gameObject.AddComponent<Samples.LongList>();
            Send(sample, "Start");
            Frames(2);
            ListCell cell = Cell(Screen.GetChild(2).GetComponent<ListView>(), 2);
            Equal(cell.GetComponent<Text>().text, "Row 2");
            At(cell, 200, 120, 400, 32, Screen);
        }
    }
}
